"""Turns each topic's ROUTES into one test for every route and role."""

import pytest

from tests.routes.table import ROLES, SIGN_IN


class Scene:
    def __init__(self, request):
        self._request = request

    def __getattr__(self, name):
        return self._request.getfixturevalue(name)


def cell(route, role):
    def test(request, client_for, db):
        scene = Scene(request)
        address, data = route.address(scene), route.data(scene)
        client = client_for(None if role == "visitor" else getattr(scene, role))
        response = getattr(client, route.method.lower())(address, data, **route.options or {})
        expected = getattr(route, role)
        if expected == SIGN_IN:
            assert "/login/?next=" in response.get("Location", ""), f"{address} gave {response.status_code}"
        else:
            assert response.status_code == expected, address

    return test


def pytest_pycollect_makeitem(collector, name, obj):
    if name != "ROUTES":
        return None
    return [
        pytest.Function.from_parent(
            collector, name=f"{row}. {route.method} {route.name} as {role}", callobj=cell(route, role)
        )
        for row, route in enumerate(obj, 1)  # A route may have several, and each test needs its own name.
        for role in ROLES
    ]
