"""schemathesis makes up good and bad input for every call, and each role sends it."""

import os
import re

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from django.urls import resolve
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.api.client import secret_of
from tests.api.props import Props
from tests.routes.api import CALLS

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "4"))
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]


@pytest.fixture(scope="module")
def described():
    """The site, on the connection whose transaction holds the test's data."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    handler = WSGIHandler()
    yield schemathesis.openapi.from_wsgi(
        "/api/schema/", lambda environ, start: handler(environ | {"REMOTE_ADDR": "127.0.0.1"}, start)
    )
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.mark.parametrize("row", CALLS, ids=lambda row: f"{row.method} {row.path}")
def test_no_input_crashes_a_call_or_makes_it_depart_from_the_schema(row, described, owner, other, gm):
    props = Props(owner, gm)
    real, example = resolve("/api/" + row.path.format_map(props)).kwargs, row.payload(props) or {}
    callers = [{}, *({"Authorization": f"Bearer {secret_of(user)}"} for user in (other, owner, gm))]
    operation = described["/" + re.sub(r"<\w+:(\w+)>", r"{\1}", row.name)][row.method]
    mostly = st.sampled_from([True, True, True, False])

    @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode]), st.data())
    def send(case, data):
        # Made-up ids would seldom get past the first look-up, so real ones are mixed in.
        if real and data.draw(mostly):
            case.path_parameters = real
        if isinstance(case.body, dict):
            case.body |= {name: value for name, value in example.items() if data.draw(mostly)}
        for headers in callers:
            with transaction.atomic():
                case.call_and_validate(headers=headers, checks=CHECKS)
                transaction.set_rollback(True)

    send()
