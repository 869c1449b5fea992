from tests.web.browser.conftest import ann, arrive, bob  # noqa: F401 (fixtures)
