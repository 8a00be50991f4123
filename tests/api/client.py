"""A client with a personal token, which holds every answer to the published schema."""

import json
import re
from functools import cache

import jsonschema_rs
from django.test import Client
from django.urls import resolve

from dragonworld.world.services import tokens


@cache
def schema():
    return Client().get("/api/schema/").json()


@cache
def validator(route, method, status):
    responses = schema()["paths"].get("/" + re.sub(r"<\w+:(\w+)>", r"{\1}", route), {}).get(method, {})
    if status >= 400:
        shape = {"$ref": "#/components/schemas/Problem"}
    else:
        (content,) = responses["responses"][str(status)]["content"].values()
        shape = content["schema"]
    return jsonschema_rs.Draft202012Validator(shape | {"components": schema()["components"]})


def exact(digits):
    assert abs(int(digits)) < 2**53, "JavaScript would round this"
    return int(digits)


def secret_of(user):
    return tokens.issue(user=user, name=f"Test {user.api_tokens.count()}")[1]


class Api:
    """`Api(user).post("fights/", {...})` gives the JSON of a success, or with `status=` of that refusal."""

    def __init__(self, user=None):
        headers = {"Authorization": f"Bearer {secret_of(user)}"} if user else {}
        self.client = Client(enforce_csrf_checks=True, headers=headers)

    def send(self, method, path, body=None, headers=None):
        """The response, whatever its status. `body` is a value, or bytes to send as they are."""
        raw = b"" if body is None else body if isinstance(body, bytes) else json.dumps(body).encode()
        path = path if path.startswith(("/", "http")) else f"/api/{path}"
        response = self.client.generic(method.upper(), path, raw, "application/json", headers=headers)
        assert response.status_code < 500, path
        response.value = json.loads(response.content, parse_int=exact) if response.content else None
        if response.status_code != 204:
            route = resolve(response.wsgi_request.path).route
            validator(route, method, response.status_code).validate(response.value)
        return response

    def __getattr__(self, method):
        def call(path, body=None, *, status=None):
            response = self.send(method, path, body)
            assert response.status_code == status if status else response.status_code < 300, response.value
            return response.value

        return call
