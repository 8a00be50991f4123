"""Asking to join a running fight, and being let in."""

from django.contrib import messages
from django.forms import TypedChoiceField
from django.http import HttpResponse
from django.shortcuts import redirect, render

from battles import store
from battles.actors import Actor
from battles.forms.challenges import EntranceForm
from battles.services import joining
from battles.views.challenges import MOST_OWN
from battles.views.finding import or_404
from dragonworld.world.forms.refusals import refusals_on
from dragonworld.world.roles import PlayerRequest, player_required
from sheets import access


@player_required
@or_404()
def join(request: PlayerRequest, fight_id: int) -> HttpResponse:
    scene = store.load(fight_id, Actor(request.user))
    outside = access.playable(request.user).filter(game=scene.fight.game).exclude(pk__in=scene.character_ids)
    characters = list(outside.only("name").order_by("is_npc", "-pk")[:MOST_OWN])
    choices = [(character.pk, character.name) for character in characters]
    own = TypedChoiceField(choices=choices, coerce=lambda pk: outside.get(pk=pk))
    form = EntranceForm(request.POST or None, character=own, sides=scene.sides)
    if form.is_valid():
        with refusals_on(form):
            place = joining.ask(fight_id=fight_id, by=request.user, **form.cleaned_data)
            messages.success(
                request, f"You have asked for {place.name} to join. The answer will reach your inbox."
            )
            return redirect(scene.fight)
    return render(
        request, "battles/join.html", {"fight": scene.fight, "form": form, "characters": characters}
    )
