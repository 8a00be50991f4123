"""Who may open a view or call a service."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, cast

from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from dragonworld.world.errors import Forbidden
from dragonworld.world.models import User

Anyone = User | AnonymousUser


class Request(HttpRequest):
    htmx: HtmxDetails


class PlayerRequest(Request):
    """What a view gets behind `player_required` or `gm_required`."""

    user: User


def is_gm(user: Anyone | None) -> bool:
    return isinstance(user, User) and user.is_gm and user.is_active


def require_gm(user: Anyone) -> None:
    if not is_gm(user):
        raise Forbidden("Only a GM can do that.")


def player_required[**P](
    view: Callable[Concatenate[PlayerRequest, P], HttpResponseBase],
) -> Callable[Concatenate[HttpRequest, P], HttpResponseBase]:
    """Send visitors to sign in, and back here afterwards."""

    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        player_request = cast(PlayerRequest, request)
        if request.user.is_authenticated:
            return view(player_request, *args, **kwargs)
        if htmx := player_request.htmx:
            return HttpResponseClientRedirect(redirect_to_login(htmx.current_url_abs_path or "/").url)
        return redirect_to_login(request.get_full_path())

    return guarded


def gm_required[**P](
    view: Callable[Concatenate[PlayerRequest, P], HttpResponseBase],
) -> Callable[Concatenate[HttpRequest, P], HttpResponseBase]:
    @wraps(view)
    def guarded(request: PlayerRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        require_gm(request.user)
        return view(request, *args, **kwargs)

    return player_required(guarded)
