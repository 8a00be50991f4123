"""The ways in that django-allauth does not have."""

from django.conf import settings
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from dragonworld.world.adapters import INVITATION
from dragonworld.world.errors import Forbidden
from dragonworld.world.forms.entrance import FirstGmForm, ForgottenForm
from dragonworld.world.forms.refusals import refusals_on
from dragonworld.world.services import invitations, limits, mailboxes, setup, worlds


def first_gm(request: HttpRequest, secret: str) -> HttpResponse:
    if not setup.opens(secret):
        raise Forbidden("This link has been used, or the server has since printed a newer one.")
    form = FirstGmForm(request.POST or None, initial={"world_name": worlds.current().name})
    if form.is_valid():
        with refusals_on(form):
            gm = setup.create_first_gm(
                secret=secret,
                username=form.cleaned_data["username"],
                password=form.cleaned_data["password1"],
                world_name=form.cleaned_data["world_name"],
                samples=form.cleaned_data["samples"],
            )
            auth.login(request, gm)
            messages.success(
                request, "Your world is open, and you are its GM. Share its address with your players."
            )
            return redirect("gm-desk")
    return render(request, "world/first_gm.html", {"form": form})


@require_safe
def join(request: HttpRequest, code: str) -> HttpResponse:
    if not invitations.admits(code):
        raise Forbidden("That invitation has run out. Ask a GM for another.")
    request.session[INVITATION] = code
    return redirect("account_signup")


def forgotten(request: HttpRequest) -> HttpResponse:
    form = ForgottenForm(request.POST or None)
    if settings.EMAIL_ENABLED and form.is_valid():
        with refusals_on(form):
            limits.limit(what="password resets", who=limits.requester(request), most=10, seconds=3600)
            mailboxes.mail_reset_link(name=form.cleaned_data["name"])
            messages.info(request, "If that account has a confirmed address, a link is on its way.")
            return redirect("account_login")
    return render(request, "account/password_reset.html", {"form": form})
