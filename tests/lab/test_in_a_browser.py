"""From the front page to the fairest value, and to a replay and back."""

from playwright.sync_api import expect

from tests.servers import PATIENCE, ROOT, Server


def test_a_visitor_finds_the_fairest_value_and_replays_a_game(browser, plugins, tmp_path):
    environment = {"PYTHONPATH": str(ROOT)}
    with (
        Server(tmp_path, "--plugins-dir", plugins, environment=environment) as server,
        browser.new_context(viewport={"width": 390, "height": 800}) as context,
    ):
        page = context.new_page()
        page.goto(server.url)
        page.get_by_role("region", name="coin", exact=True).get_by_role("link", name="Lab").click()
        page.get_by_label("Find out").select_option("Fairest value")
        expect(page.get_by_label("Games of each variant")).to_be_hidden()
        page.get_by_role("button", name="Run the experiment").click()
        expect(page.get_by_text("give several values")).to_be_visible()
        page.get_by_label("Edge").fill("-3 1 5,")
        page.get_by_role("button", name="Run the experiment").click()
        answer = page.locator(".answer")
        expect(answer).to_contain_text("The fairest is edge=1,", timeout=1000 * PATIENCE)
        assert page.evaluate("document.documentElement.scrollWidth") == 390

        page.get_by_role("link", name="Replay its games").click()
        page.get_by_role("button", name="Replay game 3", exact=True).click()
        expect(page.get_by_text("edge=5, seed 0").first).to_be_visible()
        page.get_by_role("link", name="Back to the experiment’s report").click()
        expect(answer).to_be_visible()
