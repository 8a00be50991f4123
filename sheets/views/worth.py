"""The plot and the comparison beside a technique's numbers, in the builder and in the approval queue."""

from functools import cache, lru_cache
from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from dragonworld.world.context import frame_of
from sheets import worth
from sheets.histogram import histogram
from sheets.models import Character
from techniques.texts import Text


def panel(request: HttpRequest, text: Text, character: Character | None) -> dict[str, Any] | None:
    sent = request.POST if request.method == "POST" else request.GET

    def chosen(name: str, among: range, default: int) -> int:
        return next((number for number in among if str(number) == sent.get(name)), default)

    defense, dr = chosen("defense", worth.DEFENSES, worth.USUAL_DEFENSE), chosen("dr", worth.DRS, 0)
    world = frame_of(request).world
    if not (found := worth.compare(text=text, character=character, world=world, defense=defense, dr=dr)):
        return None
    return {
        "character": character,
        "findings": findings(found),
        "defenses": options(worth.DEFENSES, defense),
        "drs": options(worth.DRS, dr),
    }


@lru_cache(maxsize=256)
def findings(found: worth.Comparison) -> SafeString:
    own = found.technique
    context = {"own": own, "ranked": found.ranked, "plot": histogram(own.hits, own.crits)}
    return render_to_string("sheets/techniques/worth.html#findings", context)


@cache
def options(among: range, chosen: int) -> SafeString:
    numbers = ((" selected" * (number == chosen), number) for number in among)
    return format_html_join("", "<option{}>{}</option>", numbers)
