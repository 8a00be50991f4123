"""The GM's list of accounts, and invitations."""

from django.db.models.functions import Upper
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from dragonworld.world.forms.governing import InvitationForm, SuspensionForm
from dragonworld.world.forms.refusals import refusals_on
from dragonworld.world.models import User
from dragonworld.world.paging import paged
from dragonworld.world.roles import PlayerRequest, gm_required
from dragonworld.world.sent import words_in
from dragonworld.world.services import invitations, people, worlds

MOST_INVITATIONS_SHOWN = 30


@gm_required
def everyone(request: PlayerRequest) -> HttpResponse:
    form = InvitationForm(request.POST or None)
    if form.is_valid():
        invitations.create(by=request.user, **form.cleaned_data)
        return redirect(f"{reverse('gm-people')}#invitations")
    found = User.objects.filter(deleted_at=None, username__icontains=words_in(request.GET))
    live = invitations.live().order_by("-id")[:MOST_INVITATIONS_SHOWN]
    context = {
        "page": paged(request, found.order_by("-is_gm", Upper("username"))),
        "form": form,
        "invitations": [(each, worlds.absolute(reverse("join", args=[each.code]))) for each in live],
    }
    return render(request, "world/gm/people.html", context)


@require_POST
@gm_required
def withdraw_invitation(request: PlayerRequest, pk: int) -> HttpResponse:
    invitations.withdraw(by=request.user, invitation_id=pk)
    return redirect(f"{reverse('gm-people')}#invitations")


@never_cache
@gm_required
def person(request: PlayerRequest, pk: int) -> HttpResponse:
    user, action = get_object_or_404(User, pk=pk, deleted_at=None), request.POST.get("do")
    form, link = SuspensionForm(request.POST if action == "suspend" else None), ""
    if action in ("appoint", "dismiss"):
        people.set_gm(by=request.user, user=user, is_gm=action == "appoint")
        return redirect("home") if user == request.user else redirect("gm-person", pk)
    if action == "restore":
        people.set_suspended(by=request.user, user=user, suspended=False)
        return redirect("gm-person", pk)
    if action == "reset":
        link = people.reset_link(by=request.user, user=user)
    if form.is_valid():
        with refusals_on(form):
            people.set_suspended(by=request.user, user=user, suspended=True, **form.cleaned_data)
            return redirect("gm-person", pk)
    return render(request, "world/gm/person.html", {"person": user, "form": form, "link": link})
