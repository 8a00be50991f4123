"""A person's own account."""

from django.conf import settings
from django.contrib import auth, messages
from django.forms import model_to_dict
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from dragonworld.world.forms.account import EmailForm, LeavingForm, PingsForm, TokenForm
from dragonworld.world.forms.refusals import refusals_on
from dragonworld.world.roles import PlayerRequest, player_required
from dragonworld.world.services import accounts, limits, mailboxes, outbox, tokens


@player_required
def account(request: PlayerRequest) -> HttpResponse:
    user, linked = request.user, accounts.linked_discord(request.user)
    form = PingsForm(request.POST or None, initial=model_to_dict(user, PingsForm.base_fields))
    form.fields["discord_id"].disabled = linked is not None
    form.fields["email_topics"].disabled = not (settings.EMAIL_ENABLED and user.email)
    if form.is_valid():
        accounts.choose_pings(user=user, **form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect("account")
    context = {"form": form, "linked": linked, "channel": outbox.connected()}
    return render(request, "world/account/pings.html", context)


@player_required
def sign_in_details(request: PlayerRequest) -> HttpResponse:
    form = EmailForm(request.POST or None, initial={"address": request.user.email})
    if form.is_valid():
        with refusals_on(form):
            if form.has_changed():
                mailboxes.change_email(user=request.user, address=(address := form.cleaned_data["address"]))
                said = (
                    f"Open the link sent to {address} to confirm it."
                    if address
                    else "Your address is removed."
                )
                messages.success(request, said)
            return redirect("account-details")
    context = {"form": form, "linked": accounts.linked_discord(request.user)}
    return render(request, "world/account/details.html", context)


@player_required
def confirm_email(request: PlayerRequest, key: str) -> HttpResponse:
    if request.method == "POST":
        mailboxes.confirm_email(user=request.user, key=key)
        messages.success(request, "Your address is confirmed. Choose what is sent to it.")
        return redirect("account")
    address = mailboxes.address_in(user=request.user, key=key)
    return render(request, "world/account/confirm_email.html", {"address": address})


@require_POST
@player_required
def unlink_discord(request: PlayerRequest) -> HttpResponse:
    accounts.unlink_discord(user=request.user)
    messages.success(request, "Your Discord account is no longer linked.")
    return redirect("account-details")


@never_cache
@player_required
def api_tokens(request: PlayerRequest) -> HttpResponse:
    form, secret = TokenForm(request.POST or None), ""
    if form.is_valid():
        with refusals_on(form):
            _, secret = tokens.issue(user=request.user, name=form.cleaned_data["name"])
            form = TokenForm()
    context = {"form": form, "secret": secret, "tokens": request.user.api_tokens.order_by("-id")}
    return render(request, "world/account/tokens.html", context)


@require_POST
@player_required
def revoke_token(request: PlayerRequest, pk: int) -> HttpResponse:
    tokens.revoke(user=request.user, token_id=pk)
    return redirect("api-tokens")


@player_required
def own_data(request: PlayerRequest) -> HttpResponse:
    if request.method == "POST":
        limits.limit(what="tries", who=f"leaving {request.user.pk}", most=10, seconds=600)
    form = LeavingForm(request.POST or None, user=request.user)
    if form.is_valid():
        with refusals_on(form):
            accounts.delete(user=request.user)
            auth.logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("home")
    return render(request, "world/account/data.html", {"form": form})


@never_cache
@require_safe
@player_required
def export(request: PlayerRequest) -> HttpResponse:
    limits.limit(what="exports", who=request.user.pk, most=10, seconds=3600)
    response = JsonResponse(accounts.export(user=request.user), json_dumps_params={"ensure_ascii": False})
    response["Content-Disposition"] = str(content_disposition_header(True, f"{request.user.username}.json"))
    return response
