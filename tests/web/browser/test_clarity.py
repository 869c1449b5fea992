"""The table and its form say what is going on, and nothing is cut off or covered."""

from playwright.sync_api import expect

from tests.servers import eventually
from tests.web.browser.people import UPRIGHT

PHONE = {"width": 390, "height": 660}
SPELLS = "20 Forest\n40 Sol Ring"


def is_cut(element):
    return element.evaluate("each => each.scrollWidth > each.clientWidth")


def bottom(element):
    return element.evaluate("each => each.getBoundingClientRect().bottom")


def choose_focus_cards(*people):
    for person in people:
        person.play(person.table()["legal"][0]["action"])


def until_a_spell(caster, rival):
    """Lands are played until the caster has cast something that can be interrupted."""
    while True:
        player = caster if caster.table()["legal"] else rival
        actions = [each["action"] for each in player.table()["legal"]]
        spells = [each for each in actions if " land " not in each]
        if player is caster and spells:
            return caster.play(spells[0])
        player.play(next(each for each in actions if " land " in each))


def test_a_standing_pass_counts_down_and_waits_for_whoever_picks_a_card(ann, bob):
    ann.meet_over_cards(bob, "4 Forest\n90 Sol Ring")
    choose_focus_cards(ann, bob)
    ann.page.reload()
    ann.page.locator("[data-auto]").click()
    eventually(lambda: ann.table()["auto"])
    # The page answers by itself, since a busy machine may not within the four seconds.
    ann.page.evaluate("""() => new MutationObserver((_, observer) => {
        const card = document.querySelector(".playing-card.pickable");
        if (document.querySelector("#countdown").hidden || !card) return;
        observer.disconnect();
        window.countdown = document.querySelector("#countdown b").textContent;
        card.click();
    }).observe(document.body, {subtree: true, attributes: true})""")
    with ann.page.expect_response(lambda it: it.request.post_data == '{"action":null}'):
        until_a_spell(bob, ann)
    assert ann.page.evaluate("countdown") in [f"Pass in {left} s" for left in (1, 2, 3, 4)]
    assert (ann.table()["auto"], ann.table()["to_act"]) == (None, [0])
    expect(ann.page.locator("[data-auto]")).to_be_checked()
    with ann.page.expect_response(lambda it: it.request.post_data == '{"action":"pass"}'):
        ann.press("Confirm")
    assert ann.table()["auto"] == "pass"

    effects = ann.page.locator("#moves .effect")
    expect(effects.locator("b")).to_have_text("Owl cancels the spell with Sol Ring.")
    expect(effects.last).to_contain_text("Owl draws")


def test_a_card_says_why_it_cannot_be_played_and_the_deck_stays_listed(ann, bob):
    ann.meet_over_cards(bob, SPELLS)
    ann.page.locator(".playing-card", has_text="Sol Ring").click()
    ann.sees("#why", "Sol Ring cannot be your Focus. It is not white, blue, red or green.")
    choose_focus_cards(ann, bob)
    expect(ann.page.locator("#why")).to_be_empty()
    ann.page.get_by_text("The cards in this deck").click()
    expect(ann.page.get_by_text("40 Sol Ring")).to_be_visible()
    until_a_spell(ann, bob)
    bob.play("pass")
    expect(ann.page.locator("#moves .reply").last).to_contain_text("Fox decides")
    assert ann.rows()[-1].split() == ["Fox", "decides"]


def test_a_deck_is_previewed_whole_and_back_leads_to_the_form(arrive):
    ann = arrive(viewport=UPRIGHT)
    ann.page.goto("/games/focus-icehouse/new")
    ann.field("Your name").fill("W" * 40)
    ann.field("Seat 2").select_option("Also on this device")
    ann.field("Name for seat 2").fill("Bea")
    deck = {"name": "deck.txt", "mimeType": "text/plain", "buffer": SPELLS.encode()}
    ann.page.locator("[type=file]").set_input_files(deck)
    ann.press("Start the game")
    assert not is_cut(ann.page.locator(".preview .scroller"))
    ann.press("Start the game")
    ann.sees("#players", "Bea")
    ann.page.go_back()
    expect(ann.field("Seat 2")).to_be_visible()
    assert not is_cut(ann.page.locator("html"))


def test_a_spectator_reads_the_whole_headline(server, arrive):
    ann = arrive(viewport={"width": 1280, "height": 720})
    ann.page.goto(f"/tables/{server.table(ruleset='focus-icehouse').id}")
    assert [is_cut(each) for each in ann.page.locator(".headline > *").all()] == [False, False]


def test_the_bar_that_confirms_a_move_covers_none_of_the_board(arrive):
    ann = arrive(viewport=PHONE)
    ann.set_up("focus-classic", {"Seat 3": "Easy bot", "Seat 4": "Easy bot"})
    ann.sees("#board .guide", "reserves: drop one on any square")
    ann.field("Confirm each move").check()
    ann.page.evaluate("scrollTo(0, 0)")
    ann.pick("e1", "e2")
    yes, no, bar = map(ann.page.locator, ("#confirm-yes", "#confirm-no", "#under-board"))
    expect(yes).to_be_in_viewport()
    assert bottom(yes) == bottom(no)
    assert bottom(ann.page.locator("#board")) <= bar.bounding_box()["y"] + 1
