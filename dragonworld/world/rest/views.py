"""The DRF view behind every address."""

from collections.abc import Iterable
from contextlib import nullcontext
from typing import Any

from django.urls import URLPattern, path, re_path
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import MethodNotAllowed, NotFound
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from dragonworld.world.rest import callers, problems, reading, repeats, writing
from dragonworld.world.rest.calls import Call


class AlwaysJson(DefaultContentNegotiation):
    def select_renderer(
        self, request: Request, renderers: Any, format_suffix: Any = None
    ) -> tuple[BaseRenderer, str]:
        return renderers[0], renderers[0].media_type


class Address(APIView):
    """The calls at one address, by method."""

    calls: dict[str, Call] = {}
    call: Call

    authentication_classes = [callers.TokenAuthentication, SessionAuthentication]
    permission_classes = [callers.Role]
    throttle_classes = [callers.Throttle]
    parser_classes = [reading.JsonParser]
    renderer_classes = [writing.JsonRenderer]
    content_negotiation_class = AlwaysJson

    @property
    def allowed_methods(self) -> list[str]:
        return [method.upper() for method in self.calls] + ["HEAD"] * ("get" in self.calls)

    def get_exception_handler(self) -> Any:
        return problems.answer

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        if not self.calls:
            raise NotFound("The API has no such address. Each ends in a slash, and /api/docs/ lists them.")
        if (method := str(request.method)) not in self.allowed_methods:
            raise MethodNotAllowed(method)
        self.call = self.calls["get" if method == "HEAD" else method.lower()]
        super().initial(request, *args, **kwargs)

    def perform_authentication(self, request: Request) -> None:
        request._request.user = request.user

    def get(self, request: Request, **arguments: Any) -> Response:
        call = self.call
        query = reading.read_query(request.query_params, call.types.get("query", reading.Body))
        if "query" in call.types:
            arguments["query"] = query
        if "body" in call.types:
            arguments["body"] = reading.read(request.data, call.types["body"])
        with repeats.once(request._request) if call.writes else nullcontext():
            return Response(call.function(request._request, **arguments), call.status)

    post = put = patch = delete = get


def routes(calls: Iterable[Call]) -> list[URLPattern]:
    addresses: dict[str, dict[str, Call]] = {}
    for call in calls:
        addresses.setdefault(call.path, {})[call.method] = call
    found = [path(address, Address.as_view(calls=calls)) for address, calls in addresses.items()]
    return [*found, re_path("", Address.as_view(), name="api-nowhere")]
