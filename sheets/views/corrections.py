"""A GM's own edits of a sheet."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from dragonworld.world.context import frame_of
from dragonworld.world.roles import PlayerRequest, gm_required
from sheets import lookups
from sheets.forms.corrections import parts_for
from sheets.services import corrections
from sheets.views import handling


@gm_required
def correct(request: PlayerRequest, pk: int, tab: str) -> HttpResponse:
    character = lookups.readable(request, pk)
    parts = parts_for(character)
    if tab not in parts:
        raise Http404
    form = parts[tab](*handling.posted(request), character=character, world=frame_of(request).world)

    def act() -> str:
        reason = form.cleaned_data["reason"]
        made = corrections.correct(
            character=character, by=request.user, reason=reason, changes=form.changes()
        )
        return f"Changed: {'; '.join(map(str, made))}"[:500]

    return handling.form_page(
        request,
        character,
        form,
        act,
        title="GM's edit",
        lead="Each change goes into the ledger with your reason.",
        tabs={key: part.title for key, part in parts.items()},
        tab=tab,
        button="Save",
    )


@require_POST
@gm_required
def approve(request: PlayerRequest, pk: int) -> HttpResponse:
    character = lookups.readable(request, pk)
    if not character.approved:
        reason = "Approved from the sheet"
        corrections.correct(character=character, by=request.user, reason=reason, changes={"approved": True})
    messages.success(request, f"{character} is approved.")
    return redirect(character)
