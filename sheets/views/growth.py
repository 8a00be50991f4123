"""Asking a GM for growth."""

from django.http import Http404, HttpResponse

from dragonworld.world.roles import PlayerRequest, player_required
from sheets import lookups
from sheets.forms.growth import REQUESTS
from sheets.views import handling


@player_required
def ask(request: PlayerRequest, pk: int, tab: str) -> HttpResponse:
    character = lookups.with_skills(request, pk)
    if tab not in REQUESTS:
        raise Http404
    form = REQUESTS[tab](*handling.posted(request), character=character)

    def act() -> str:
        form.send(request.user)
        return "Your request is in the queue. The verdict will reach your inbox."

    return handling.form_page(
        request,
        character,
        form,
        act,
        title="Ask a GM",
        lead="The book puts no price on these, so a GM decides, and may name one in EXP or Zeni.",
        tabs={key: kind.title for key, kind in REQUESTS.items()},
        tab=tab,
        button="Send the request",
    )
