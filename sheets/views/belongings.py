"""The shop, gifts, repairs and the Mystic techniques."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from dragonworld.world.errors import Denied
from dragonworld.world.paging import paged
from dragonworld.world.roles import PlayerRequest, player_required
from sheets import lookups
from sheets.answers import effects_in_words
from sheets.forms.belongings import AwakeningForm, GiftForm, MaterializationForm, PurchaseForm
from sheets.models import Gear
from sheets.services import belongings, gifts, mystic
from sheets.views import handling
from sheets.views.sheet import refreshed

QUEUED = "Both characters are yours, so this has gone to a GM."


@player_required
def shop(request: PlayerRequest, pk: int) -> HttpResponse:
    character = lookups.with_skills(request, pk)
    form = PurchaseForm(*handling.posted(request))

    def act() -> str:
        order = {name: value for name, value in form.cleaned_data.items() if value is not None}
        belongings.buy(character=character, by=request.user, **order)
        messages.success(request, f"{order['gear']} is on the sheet.")
        return request.get_full_path()

    if done := handling.attempt(request, act, form, otherwise=request.get_full_path()):
        return done
    stock = (
        Gear.objects.all()
        if character.is_unbound
        else Gear.objects.exclude(price=None).order_by("price", "name")
    )
    page = paged(request, stock, 30)
    held = list(character.holdings.values_list("gear", flat=True))
    wares = [
        (gear, belongings.price_for(character, gear), effects_in_words(gear), held.count(gear.pk))
        for gear in page
    ]
    context = {"character": character, "form": form, "page": page, "wares": wares}
    return render(request, "sheets/shop.html", context | {"at_market": belongings.at_market(character)})


@require_POST
@player_required
def handle(request: PlayerRequest, pk: int, holding_id: int) -> HttpResponse:
    holding = get_object_or_404(lookups.readable(request, pk).holdings, pk=holding_id)
    match request.POST.get("do"):
        case "repair":
            belongings.repair(holding=holding, by=request.user)
        case "stow" | "carry" as choice:
            belongings.stow(holding=holding, by=request.user, stowed=choice == "stow")
        case "discard":
            belongings.discard(holding=holding, by=request.user)
        case _:
            raise Denied("Choose what to do with it.")
    return refreshed(request, pk)


@player_required
def give(request: PlayerRequest, pk: int) -> HttpResponse:
    character = lookups.with_skills(request, pk)
    form = GiftForm(*handling.posted(request), character=character)

    def act() -> str:
        gift = {name: value for name, value in form.cleaned_data.items() if value}
        return (
            QUEUED if gifts.give(character=character, by=request.user, **gift) else f"Given to {gift['to']}."
        )

    return handling.form_page(
        request,
        character,
        form,
        act,
        title="Give",
        lead="Hand Zeni or items to another character. A gift to one of your own goes to a GM first.",
        button="Give",
        confirm="Give this away? Only they or a GM could give it back.",
    )


@player_required
def awaken(request: PlayerRequest, pk: int) -> HttpResponse:
    character = lookups.with_skills(request, pk)
    form = AwakeningForm(*handling.posted(request))

    def act() -> str:
        to = form.cleaned_data["to"]
        return QUEUED if mystic.awaken(character=character, by=request.user, to=to) else f"{to} is awakened."

    return handling.form_page(
        request,
        character,
        form,
        act,
        title="Awaken Potential",
        lead=f"Raise another character's Power Level by half, for good. It takes {mystic.AWAKEN_KI} Ki.",
        button="Awaken",
        confirm="A character can be awakened once in their life. Go ahead?",
    )


@player_required
def materialize(request: PlayerRequest, pk: int) -> HttpResponse:
    character = lookups.with_skills(request, pk)
    form, chosen = MaterializationForm(*handling.posted(request)), character.materialized
    if chosen:
        del form.fields["gear"]

    def act() -> str:
        mystic.materialize(character=character, by=request.user, **form.cleaned_data)
        return f"{character} has the {chosen or form.cleaned_data['gear']}."

    return handling.form_page(
        request,
        character,
        form,
        act,
        title="Magic Materialization",
        lead=f"Call back the {chosen}. It vanishes from anyone who has it."
        if chosen
        else "Choose one item. It costs nothing to own or repair, and you can call it back if it is taken.",
        button="Materialize",
        confirm="" if chosen else "This choice is for good. Go ahead?",
    )
