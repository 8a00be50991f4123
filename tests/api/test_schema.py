import pytest
import schemathesis

from tests.api.client import Api, schema
from tests.api.props import Props
from tests.routes.api import CALLS


def test_the_document_is_valid_openapi():
    schemathesis.openapi.from_dict(schema()).validate()


def test_names_suit_a_client_generator():
    operations = [each for methods in schema()["paths"].values() for each in methods.values()]
    assert len({each["operationId"] for each in operations}) == len(operations)
    assert all(each["summary"] for each in operations)
    assert [name for name in schema()["components"]["schemas"] if not name.isalpha()] == []


@pytest.mark.parametrize("row", CALLS, ids=lambda row: f"{row.method} {row.path}")
def test_a_call_by_token_is_answered_as_the_schema_says(row, owner, gm):
    props = Props(owner, gm)
    user, status = (owner, row.owner) if row.owner < 400 else (gm, row.gm)
    getattr(Api(user), row.method)(row.path.format_map(props), row.payload(props), status=status)
