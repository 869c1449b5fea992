import pytest

from tests.club.members import Member, invited


@pytest.fixture
def ann(site):
    return Member(site.http, "Ann")


@pytest.fixture
def bob(site):
    return Member(site.http, "Bob")


@pytest.fixture
def admin(site):
    return invited(site, "Ada", is_admin=True)
