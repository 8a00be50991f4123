"""Setting up a fight: its line-up, its terms and its Discord thread."""

from collections.abc import Callable
from functools import cache

from django.db.models import QuerySet
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from battles.forms.challenges import TermsForm
from battles.models import Fight, Participant
from battles.services import challenges
from battles.services.starting import SIDES
from battles.views.finding import or_404
from dragonworld.rules.ruleset import MOST_FIGHTERS
from dragonworld.server.queries import compiled
from dragonworld.world.forms.refusals import refusals_on
from dragonworld.world.models import User
from dragonworld.world.roles import PlayerRequest, player_required
from dragonworld.world.sent import number_in, whole, words_in
from dragonworld.world.services import worlds
from sheets import access
from sheets.loading import load
from sheets.models import Character

MOST_OWN = 60
MOST_FOUND = 12
Lineup = list[tuple[Character, str]]


@player_required
def challenge(request: PlayerRequest) -> HttpResponse:
    """The line-up lives in the form, which each click sends back to be drawn again."""
    data = request.POST or request.GET
    part = {"lineup": "#builder", "found": "#found"}.get(request.htmx.target or "", "")
    own = cache(lambda: own_characters(request.user.pk) + (npcs() if request.user.is_gm else []))
    lineup = lineup_in(data, request.user, own)
    form = TermsForm(request.POST or None)
    if form.is_valid():
        terms = form.cleaned_data
        with refusals_on(form):
            fight = challenges.challenge(
                by=request.user,
                kind=terms["kind"],
                lineup=lineup,
                table_dice=terms["table_dice"],
                discord_thread=terms.get("thread", ""),
            )
            return redirect(fight)
    load([character for character, _ in lineup], "owner")
    search = words_in(request.GET)
    context = {
        "form": form,
        "lineup": lineup,
        "sides": SIDES[: max([2, len(lineup)] + [SIDES.index(side) + 1 for _, side in lineup])],
        "own": own(),
        "search": search,
        "found": on_offer(request.user, lineup, search),
        "full": len(lineup) >= MOST_FIGHTERS,
    }
    return render(request, f"battles/challenge.html{part}", context)


def on_offer(user: User, lineup: Lineup, search: str) -> list[Character]:
    """The newest characters who could be added, other people's before the user's own."""
    found = access.in_the_world().filter(game__in=[lineup[0][0].game] if lineup else worlds.current().games)
    found = found.exclude(pk__in=[character.pk for character, _ in lineup]).exclude(owner__is_active=False)
    found = found.select_related("owner").only("name", "portrait", "owner__username").order_by("-pk")
    if search:
        return list(found.filter(name__icontains=search)[:MOST_FOUND])
    others = list(found.exclude(owner=user)[:MOST_FOUND])
    return others + list(found.filter(owner=user)[: MOST_FOUND - len(others)])


@compiled
def own_characters(user_id: int) -> QuerySet[Character]:
    return access.in_the_world().filter(owner=user_id).only("name").order_by("-pk")[:MOST_OWN]


@compiled
def npcs() -> QuerySet[Character]:
    return access.in_the_world().filter(owner=None, is_npc=True).only("name").order_by("-pk")[:MOST_OWN]


def lineup_in(data: QueryDict, user: User, own: Callable[[], list[Character]]) -> Lineup:
    """The challenger comes first."""
    sides = {whole(pk): str(data.get(f"side-{pk}")) for pk in data.getlist("fighter")[:MOST_FIGHTERS]}
    if again := number_in(data, "again"):
        places = Participant.objects.filter(fight=again, status="in").exclude(fight__kind=Fight.Kind.PRACTICE)
        before = sorted(places.defer("sheet"), key=lambda place: place.user_id != user.pk)
        sides = {place.character_id: place.side for place in before if place.character_id}
    if not sides and "add" not in data:
        first = number_in(data, "character") or next((c.pk for c in own()), 0)
        sides = {first: SIDES[0], number_in(data, "opponent"): SIDES[1]}
    elif lead := number_in(data, "lead"):
        old, *rest = sides or [0]
        sides = {lead: sides.get(old, SIDES[0])} | {pk: sides[pk] for pk in rest if pk != lead}
    pk, _, role = str(data.get("add", "")).partition(" ")
    ours = next(iter(sides.values()), None)
    theirs = next(side for side in (*sides.values(), *SIDES) if side != ours)
    sides.setdefault(whole(pk), ours if ours and role == "ally" else theirs)
    sides.pop(number_in(data, "remove"), None)
    found = {character.pk: character for character in challenges.candidates(list(sides))}
    lineup = [(found[pk], side) for pk, side in sides.items() if pk in found and side in SIDES]
    if "free_for_all" in data:
        return [(character, side) for (character, _), side in zip(lineup, SIDES, strict=False)]
    return lineup[:MOST_FIGHTERS]


@require_POST
@player_required
@or_404()
def thread(request: PlayerRequest, fight_id: int) -> HttpResponse:
    typed = request.POST.get("thread", "")
    challenges.name_thread(fight_id=fight_id, by=request.user, discord_thread=typed)
    said = "Turns will be posted in that thread." if typed.strip() else "Turns will go to the channel."
    return trigger_client_event(HttpResponse(status=204), "toast", {"text": said, "tone": "good"})
