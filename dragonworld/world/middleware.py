from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from dragonworld.world.errors import Denied, TooOften


class RefusalMiddleware(MiddlewareMixin):
    """Answer a refusal that no form has caught: a page, or a line that the site's script shows as a toast."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Denied):
            return None
        if "HX-Request" in request.headers:
            response = HttpResponse(exception.reason, "text/plain; charset=utf-8", exception.status)
        else:
            response = render(request, "world/refused.html", {"denied": exception}, status=exception.status)
        if isinstance(exception, TooOften):
            response["Retry-After"] = exception.seconds
        return response
