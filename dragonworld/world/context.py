"""What every page's frame shows. It is lazy, so a fragment pays for none of it."""

from functools import cached_property

from django.http import HttpRequest
from django.urls import reverse

from dragonworld.world import calendar, hooks
from dragonworld.world.models import World
from dragonworld.world.roles import is_gm
from dragonworld.world.services import worlds

MOST_UNREAD = 99


class Frame:
    def __init__(self, request: HttpRequest) -> None:
        self.request = request

    @cached_property
    def world(self) -> World:
        return worlds.current()

    @cached_property
    def unread(self) -> int:
        user = self.request.user
        return user.notices.filter(read=False)[:MOST_UNREAD].count() if user.is_authenticated else 0

    def quarter(self) -> str:
        return calendar.quarter_name(self.world)

    def navigation(self) -> list[tuple[hooks.Link, str, bool]]:
        """Each link that this person may follow, its address, and whether this page is under it."""
        user = self.request.user
        may = {"anyone": True, "player": user.is_authenticated, "gm": is_gm(user)}
        links = sorted((link for link in hooks.NAVIGATION if may[link.who]), key=lambda link: link.order)
        return [(link, url := reverse(link.url_name), self.request.path.startswith(url)) for link in links]


def frame(request: HttpRequest) -> dict[str, Frame]:
    return {"frame": Frame(request)}
