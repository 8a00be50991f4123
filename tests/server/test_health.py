import pytest
from django.db import OperationalError, connection


def failing_with(error):
    def fail(*_):
        raise error

    return connection.execute_wrapper(fail)


def test_healthz_answers_when_the_database_does(client, db):
    assert client.get("/healthz").status_code == 200


@pytest.mark.parametrize("address", ["/", "/battles/", "/api/fights/", "/healthz"])
def test_the_site_is_unavailable_while_the_database_is_away(client_for, owner, address):
    client = client_for(owner)
    client.raise_request_exception = False
    with failing_with(OperationalError("connection lost")):
        reply = client.get(address)
    assert reply.status_code == 503
    assert "database" in reply.text


def test_any_other_failure_is_the_servers_own_and_is_not_quoted(client, db):
    client.raise_request_exception = False
    with failing_with(ValueError("a secret")):
        reply = client.get("/battles/")
    assert reply.status_code == 500
    assert "The server took a hit" in reply.text
    assert "secret" not in reply.text
