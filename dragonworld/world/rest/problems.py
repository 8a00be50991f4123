"""The one shape of every refusal."""

import logging
from http import HTTPStatus
from typing import Annotated, Any

from django.core.exceptions import ObjectDoesNotExist, PermissionDenied, SuspiciousOperation
from django.http import Http404
from msgspec import Meta, Struct
from rest_framework.exceptions import APIException
from rest_framework.response import Response

from dragonworld.rules.errors import Invalid
from dragonworld.server import database
from dragonworld.world.errors import Denied, TooOften

logger = logging.getLogger(__name__)


class Problem(Struct):
    """Why a call was refused. Nothing has changed."""

    code: Annotated[str, Meta(description="The status in words, such as `conflict` or `not_found`.")]
    message: Annotated[str, Meta(description="A sentence for a person.")]
    field: Annotated[str | None, Meta(description="The input at fault, if one is.")]
    rulings: Annotated[tuple[str, ...], Meta(description="Keys under `/api/rulings/` that explain it.")]


def problem(status: int, message: str, field: str | None = None, rulings: tuple[str, ...] = ()) -> Response:
    return Response(Problem(HTTPStatus(status).name.lower(), message, field, rulings), status)


def answer(error: Exception, context: dict[str, Any]) -> Response:
    match error:
        case Denied():
            response = problem(error.status, error.reason, error.field, getattr(error, "rulings", ()))
        case Invalid():
            response = problem(400, error.reason, ".".join(map(str, error.path)) or None)
        case APIException():
            response = problem(error.status_code, str(error.detail))
        case Http404() | ObjectDoesNotExist():
            response = problem(404, "There is no such thing, or it is not yours to see.")
        case PermissionDenied():
            response = problem(403, str(error))
        case SuspiciousOperation():
            response = problem(400, "That request is too large, or malformed.")
        case _ if isinstance(error, database.AWAY):
            logger.warning("The database is away: %s", error)
            response = problem(503, "The database is away. Read how things stand before sending this again.")
            response["Retry-After"] = 1
        case _:
            logger.error("Internal Server Error: %s", context["request"].path, exc_info=error)
            response = problem(500, "Something went wrong on the server.")
    if isinstance(error, TooOften):
        response["Retry-After"] = error.seconds
    if response.status_code == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response
