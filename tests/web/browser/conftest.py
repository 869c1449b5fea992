import pytest
from playwright.sync_api import expect

from tests.servers import PATIENCE
from tests.web.browser.people import Person

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture
def arrive(browsers, server):
    """Makes a person with no cookies. The test fails if their console is not clean."""
    people = []

    def arrive(url=server.url, **settings):
        browser = browsers.whole() if settings.get("permissions") else browsers.quickest()
        context = browser.new_context(base_url=url, **settings)
        context.set_default_timeout(PATIENCE * 1000)
        people.append(Person(context.new_page()))
        return people[-1]

    yield arrive
    complaints = [complaint for person in people for complaint in person.complaints]
    for person in people:
        person.page.context.close()
    assert complaints == []


@pytest.fixture
def ann(arrive):
    return arrive()


@pytest.fixture
def bob(arrive):
    return arrive()
