"""What every page's frame shows. It is lazy, so a fragment pays for none of it."""

from functools import cached_property

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlencode

from dragonworld.rules.games import DEFAULT_GAME
from dragonworld.server.queries import compiled
from dragonworld.world import calendar, hooks
from dragonworld.world.models import Notice, World
from dragonworld.world.roles import is_gm
from dragonworld.world.services import worlds

MOST_UNREAD = 99


@compiled
def _unread(user_id: int) -> QuerySet[Notice, int]:
    return Notice.objects.filter(user=user_id, read=False).values_list("pk", flat=True)[:MOST_UNREAD]


class Frame:
    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.mail, self.discord_sign_in = settings.EMAIL_ENABLED, settings.DISCORD_SIGN_IN

    @cached_property
    def world(self) -> World:
        return worlds.current()

    @cached_property
    def unread(self) -> int:
        user = self.request.user
        return len(_unread(user.pk)) if user.is_authenticated else 0

    def quarter(self) -> str:
        return calendar.quarter_name(self.world)

    def offers_dragon_world(self) -> bool:
        """The calendar, the locations and the catalogue are that game's alone."""
        return DEFAULT_GAME in self.world.games

    def navigation(self) -> list[tuple[str, str, str, bool]]:
        """This person's links: label, icon, address and whether this page is under it."""
        path, links = self.request.path.replace("/admin/", "/gm/", 1), self.offered(hooks.NAVIGATION)
        here = max((link.url for link in links if path.startswith(link.url)), key=len, default=None)
        return [(link.label, link.icon, link.url, link.url == here) for link in links]

    def footer(self) -> list[hooks.Link]:
        return self.offered(hooks.FOOTER)

    def offered(self, links: list[hooks.Link]) -> list[hooks.Link]:
        """Those that are of use to this person in this world, in order."""
        user = self.request.user
        may = {"anyone": True, "player": user.is_authenticated, "gm": is_gm(user)}
        useful = (link for link in links if may[link.who] and link.game in ("", *self.world.games))
        return sorted(useful, key=lambda link: link.order)

    def sign_in(self) -> str:
        """The sign-in page, set to lead back here."""
        url, here = reverse("account_login"), self.request.get_full_path()
        stays = self.request.method == "GET" and not here.startswith(("/accounts/", "/setup/", "/join/"))
        return f"{url}?{urlencode({'next': here})}" if stays else url


def frame_of(request: HttpRequest) -> Frame:
    """One frame for a request, so that its view, panels and page load the world once between them."""
    kept: Frame = vars(request).setdefault("frame", Frame(request))
    return kept


def frame(request: HttpRequest) -> dict[str, Frame]:
    return {"frame": frame_of(request)}
