"""What the site says of its own health."""

import sys

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from dragonworld.server import database


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return HttpResponse("The database does not answer.\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles the exception. Neither page touches the database."""
    if isinstance(sys.exception(), database.AWAY):
        return HttpResponse(render_to_string("503.html"), status=503, headers={"Retry-After": "1"})
    return HttpResponse(render_to_string("500.html"), status=500)
