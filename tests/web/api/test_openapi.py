"""Schemathesis against the API's own document: no 500, and every answer fits its schema."""

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

from tabletop.web.api.openapi import operations_of
from tests.site import Site, offline_app

CHECKS = [not_a_server_error, content_type_conformance, response_schema_conformance]
OPERATIONS = operations_of(offline_app())
# A stream has no end to wait for.
NAMES = [op.function.__name__ for op in OPERATIONS if op.answer != "text/event-stream"]


@pytest.fixture(scope="module")
def described(redis_url, registry):
    site = Site(redis_url, registry)
    return site, schemathesis.openapi.from_wsgi("/api/openapi.json", site.app)


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_no_request_gives_a_server_error_or_an_undescribed_answer(described, name):
    site, schema = described
    operation = schema.find_operation_by_id(name)
    tables = [site.table(sit=False), site.table(["human", "bot:easy"], public=True), site.table()]
    tables[0].sit(0)
    tables[1].play(0, "e1-e2")
    tables[2].do(1, "resign")
    modes = schemathesis.GenerationMode
    cases = st.one_of(operation.as_strategy(mode) for mode in (modes.POSITIVE, modes.NEGATIVE))

    @settings(max_examples=20, suppress_health_check=list(HealthCheck))
    @given(cases, st.sampled_from([*tables, None]), st.sampled_from([0, "host", None]))
    def call(case, table, seat):
        # Random ids and tokens would never get past the 404 and the 401.
        if table and "id" in (case.path_parameters or {}):
            case.path_parameters["id"] = table.id
        if table and isinstance(case.body, dict) and isinstance(case.body.get("ruleset"), str):
            case.body |= {"ruleset": "focus-stacks", "seats": ["human", "bot:easy"]}
        case.call_and_validate(headers=table.headers(seat) if table else {}, checks=CHECKS)

    call()
