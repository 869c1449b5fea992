"""The whole game, by clicks, on a real server."""

from focus_icehouse.plays import Play
from tests.servers import PATIENCE, eventually

MOXFIELD = """\
18 Forest (UNH) 140
10 Giant Growth (PLST) M10-184 *F*
14 Lifelace (4ED) 258

SIDEBOARD:
2 Naturalize (M19) 190
"""


def open_page(browser, url, faults):
    page = browser.new_context().new_page()
    page.set_default_timeout(PATIENCE * 1000)
    page.on("pageerror", faults.append)
    page.goto(url)
    return page


def choose(table, seat, has_interrupted):
    """Cast spells and answer them until one has been cancelled; then race for the win."""

    def appeal(action):
        play = Play.parse(action["action"])
        if play is None:
            return action["action"].startswith("interrupt") != has_interrupted
        if not has_interrupted:
            return play.effect in ("reduce", "destroy")
        is_building = play.target.owner == seat and play.effect in ("create", "grow")
        return play.after.size if is_building else 0

    return max(table["legal"], key=appeal)


def test_two_browsers_and_a_bot_finish_a_game_while_checkers_are_played_next_door(server, browser):
    next_door, faults = server.table(("human", "bot:random")), []
    ada = open_page(browser, f"{server.url}/games/focus-icehouse/new", faults)
    ada.get_by_label("Your name").fill("Ada")
    for seat, who in enumerate(("me", "human", "bot:easy")):
        ada.select_option(f"#seat-{seat}", who)
    ada.get_by_label("Or paste your own").fill(MOXFIELD)
    ada.get_by_role("button", name="Preview").click()
    preview = ada.locator(".preview").inner_text()
    assert "42 cards" in preview and "Naturalize" in preview
    ada.get_by_role("button", name="Start the game").click()
    ada.wait_for_selector(".icehouse")

    bob = open_page(browser, ada.url, faults)
    bob.get_by_label("Your name").fill("Bob")
    bob.get_by_role("button", name="Sit down as Fox").click()
    api = ada.url.replace("/tables/", "/api/tables/")

    def asked():
        for seat, page in enumerate((ada, bob)):
            table = page.request.get(api).json()
            if table["legal"] or table["outcome"]:
                return seat, page, table
        return None

    has_interrupted = False
    while True:
        seat, page, table = eventually(asked, "a question")
        if table["outcome"]:
            break
        has_interrupted |= "cancels the spell" in page.request.get(f"{api}/history").text()
        action = choose(table, seat, has_interrupted)
        page.wait_for_selector(".pickable")
        with page.expect_response("**/actions") as answer:
            if action["action"] == "pass":
                page.keyboard.press("p")
            else:
                # The page has already picked a card that is the only playable one.
                for pick in action["picks"][page.locator(".picked").count() :]:
                    page.click(f'[data-pick="{pick}"].pickable')
                if action["action"].startswith(("focus", "interrupt")):
                    page.get_by_role("button", name="Confirm").click()
        assert answer.value.ok
        if moves := next_door.seen(0)["legal"]:
            next_door.play(0, moves[0]["action"])

    assert has_interrupted and table["outcome"]["winners"]
    for page in (ada, bob):
        page.wait_for_selector(".wizard.winner")
        assert page.locator(".focus", has_text="Green Focus").count() == 3
    assert any(entry["seat"] == 1 for entry in next_door.history())
    assert not faults
