"""Someone at a browser of their own."""

from playwright.sync_api import expect

from tests.servers import ROOT

PLUGINS = ROOT / "tests/web/browser/plugins"
FRIEND = {"Seat 2": "A friend"}
UPRIGHT, ON_ITS_SIDE = {"width": 390, "height": 844}, {"width": 844, "height": 390}
WIN_IN_ONE = '{"board": {"d4": [0], "e5": [1]}}'
NOTIFY = "Notify this device, even with the page closed"
# The browser's own would ask its maker's push service.
SUBSCRIBE = """({endpoint, ...keys}) => {
    self.subscription = {toJSON: () => ({endpoint, keys})};
    PushManager.prototype.subscribe = async (options) => (self.asked = options, subscription);
}"""


def lies_on(upper, lower):
    """Whether one element's centre is within another's box."""
    a, b = upper.bounding_box(), lower.bounding_box()
    sides = (("x", "width"), ("y", "height"))
    return all(0 <= a[start] + a[size] / 2 - b[start] <= b[size] for start, size in sides)


class Person:
    def __init__(self, page):
        self.page = page
        self.complaints = []
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("console", lambda message: self.complaints.append(message.text))
        self.status = page.locator("#status h2")
        self.moves = page.locator("#moves a")
        self.pickable = page.locator("#stage .pickable")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def confirm(self, name):
        self.press(name)
        self.press("Yes")

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def square(self, name):
        return self.page.locator(f'#board [data-pick="{name}"]')

    def signs(self, name):
        return self.page.locator(f'#marks [data-on="{name}"]')

    def pick(self, *names):
        for name in names:
            self.page.locator(f'#stage .pickable[data-pick="{name}"]').click()

    def choose_focus(self):
        self.page.locator(".playing-card.pickable").first.click()
        colour = self.page.locator(".choice.pickable")
        if colour.count():
            colour.first.click()
        self.press("Confirm")

    def rows(self):
        """The move list as the eye sees it, with a > for each step into a side line."""
        return self.page.locator("#moves .turn").evaluate_all("""rows => rows.map(row => {
            const parts = row.querySelectorAll("b, a > :first-child, .comment");
            const words = [...parts].map(part => part.textContent);
            return [...">".repeat(row.dataset.depth), ...words].join(" ");
        })""")

    def table(self):
        """The table as the API shows it to this browser."""
        return self.page.request.get(self.page.url.replace("/tables/", "/api/tables/")).json()

    def post(self, route, **body):
        """A command behind the page's back, as from another device."""
        api = self.page.url.partition("?")[0].replace("/tables/", "/api/tables/")
        answer = self.page.request.post(f"{api}/{route}", data=body)
        assert answer.ok, answer.text()

    def play(self, *actions):
        for action in actions:
            self.post("actions", action=action, version=self.table()["version"])

    def stop_time(self):
        """From now on the page's timers run only when the test winds its clock on."""
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 1)

    def meet_over_cards(self, other, deck, seats=FRIEND):
        self.page.goto("/games/focus-icehouse/new")
        for label, who in seats.items():
            self.field(label).select_option(who)
        self.field("Or paste your own").fill(deck)
        self.press("Start the game")
        self.sees(".preview", "cards")
        self.press("Start the game")
        other.join(self.field("Invitation link").input_value())

    def set_up(self, ruleset, fields=(), ticks=()):
        """Fill in the new-table form by its labels, and start. Gives the table's address."""
        self.page.goto(f"/games/{ruleset}/new")
        for label, value in dict(fields).items():
            field = self.field(label)
            is_choice = field.evaluate("field => field.localName") == "select"
            (field.select_option if is_choice else field.fill)(value)
        for label in ticks:
            self.field(label).check()
        self.press("Start the game")
        self.page.wait_for_url("**/tables/*")
        return self.page.url

    def join(self, link, name=""):
        self.page.goto(link)
        self.field("Your name").fill(name)
        with self.page.expect_navigation():
            self.page.get_by_role("button", name="Sit down").first.click()

    def subscribe(self, device):
        """On the profile page, ask for notices, which go to a stand-in push service's device."""
        self.page.evaluate(SUBSCRIBE, device.subscription)
        with self.page.context.expect_event("serviceworker"):
            self.field(NOTIFY).check()
        self.sees("#push-note", "will be notified")

    def sees(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)

    def excuse(self, *words):
        """The browser logs each failed request, even one that the test has brought about."""
        self.complaints[:] = [x for x in self.complaints if not any(w in x for w in words)]
