from django.http import HttpResponse
from django.shortcuts import render

from dragonworld.world.roles import PlayerRequest, player_required


@player_required
def account(request: PlayerRequest) -> HttpResponse:
    return render(request, "world/account/account.html")
