"""What a new Quarter does to the sheets, in a few statements however many characters there are."""

from django.db.models import F, OuterRef, Subquery

from dragonworld.rules.games import DEFAULT_GAME
from dragonworld.world.calendar import quarter_name
from dragonworld.world.models import Notice, User, World
from dragonworld.world.models.accounts import Topic
from dragonworld.world.services.notices import notify_all
from sheets import access
from sheets.models import Account, Activity, Character, Trip, Wound
from sheets.services import ledger


def begin_quarter(*, world: World, by: User | None) -> None:
    """Call it in the transaction that moves the world on. Recovery and protection need nothing, since
    they name the Quarter in which they end."""
    everyone = access.in_the_world().filter(game=DEFAULT_GAME)
    # Taken together and by id, as every other service takes them, so that none can deadlock with this.
    list(everyone.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    cause = ledger.Cause(f"{quarter_name(world)} begins", by)
    for account in (Account.HP_LOST, Account.KI_LOST):
        ledger.change_all(characters=everyone, account=account, amount=-F(account.value), cause=cause)
    players = everyone.filter(is_npc=False)
    ledger.change_all(characters=players, account=Account.EXP, amount=world.quarter_exp, cause=cause)

    healed = Wound.objects.filter(heals_at__lte=world.quarter, character__in=everyone)
    notes = [
        (Character(pk=pk), f"The crippled {Wound.Limb(limb).label} healed")
        for pk, limb in healed.values_list("character", "limb")
    ]
    healed.delete()

    ended = Activity.objects.filter(ends_at__lte=world.quarter, character__in=everyone)
    news = []
    for activity in ended.select_related("character__owner").defer("character__story", "character__answers"):
        character = activity.character
        notes.append((character, f"Finished “{activity}”"))
        if character.owner:
            text = f"{character} has finished “{activity}”."
            news.append(Notice(user=character.owner, text=text, url=character.get_absolute_url()))
    journeys = ended.filter(destination__isnull=False)
    arrivals = Character.objects.filter(pk__in=journeys.values("character"))
    arrivals.update(
        location=Subquery(Activity.objects.filter(character=OuterRef("pk")).values("destination"))
    )
    ended.delete()

    Trip.objects.filter(quarter__lt=world.quarter).delete()
    with ledger.Books(cause) as books:
        for character, what in notes:
            books.note(character, what)
    notify_all(topic=Topic.NEWS, notices=news)
