"""Sheets as JSON files."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from dragonworld.world.roles import PlayerRequest, player_required
from sheets import lookups
from sheets.forms.characters import ImportForm
from sheets.models import Character
from sheets.services import sheet_files
from sheets.views import handling

MOST_SAID = 8  # so that the messages fit in a cookie


@require_safe
def export(request: HttpRequest, pk: int) -> HttpResponse:
    character = lookups.readable(request, pk)
    response = JsonResponse(
        sheet_files.export(character, request.user), json_dumps_params={"indent": 2, "ensure_ascii": False}
    )
    name = slugify(character.name, allow_unicode=True) or "sheet"
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.json") or ""
    return response


def _announce(request: HttpRequest, character: Character, left_out: list[str]) -> Character:
    messages.success(request, f"{character} is ready.")
    for line in left_out[:MOST_SAID]:
        messages.warning(request, f"Left out: {line}")
    if len(left_out) > MOST_SAID:
        messages.warning(request, f"{len(left_out) - MOST_SAID} more things were left out.")
    return character


@player_required
def import_sheet(request: PlayerRequest) -> HttpResponse:
    form = ImportForm(*handling.posted(request), gm=request.user.is_gm)
    handling.count_upload(request)

    def act() -> Character:
        data, role = sheet_files.read(form.cleaned_data["file"]), form.cleaned_data["role"]
        made = sheet_files.import_sheet(data=data, by=request.user, draft=role == "draft", npc=role == "npc")
        return _announce(request, *made)

    words = {
        "title": "Import a sheet",
        "lead": "From a file that a sheet's Export gave you.",
        "button": "Import",
    }
    return handling.attempt(request, act, form, otherwise="characters") or render(
        request, "sheets/form.html", {"form": form, **words}
    )


@require_POST
@player_required
def start_from_draft(request: PlayerRequest, pk: int) -> HttpResponse:
    draft = lookups.playable(request, pk)
    return handling.copy_once(
        request, lambda: _announce(request, *sheet_files.start_from_draft(draft=draft, by=request.user))
    )
