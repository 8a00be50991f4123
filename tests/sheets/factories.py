"""Characters for any test, ready to fight unless told otherwise. Their ledgers add up."""

from copy import copy
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import Sum
from django.utils.text import slugify
from PIL import Image

from dragonworld.world.services import worlds
from sheets.models import COUNTED, Account, Character, Gear, RankPurchase, TechniqueSlot
from sheets.services import ledger

SET_UP = ledger.Cause("Set up by a test")
LETTERS = "FEDCBASZ"


def make_character(owner=None, name="Kakarot", *, skills=None, techniques=(), gear=(), **fields):
    """With no owner, an NPC. `skills={"combat": "C"}`, `techniques=["ki-shield"]`, `gear=[make_gear(…)]`."""
    amounts = (
        {"power_level": 1000, "skill_points": 20}
        if fields.get("game", "dragon-world") == "dragon-world"
        else {}
    )
    amounts |= {account.value: fields.pop(account.value) for account in COUNTED if account.value in fields}
    defaults = {"is_npc": owner is None, "approved": not fields.get("is_draft")}
    character = Character.objects.create(owner=owner, name=name, **defaults | fields)
    credit(character, **amounts)
    ranks = [
        (skill, rank + 1)
        for skill, letter in (skills or {}).items()
        for rank in range(LETTERS.index(letter) + 1)
    ]
    RankPurchase.objects.bulk_create(
        RankPurchase(character=character, skill=skill, rank=rank, point=point)
        for point, (skill, rank) in enumerate(ranks, 1)
    )
    TechniqueSlot.objects.bulk_create(
        TechniqueSlot(character=character, position=position, slug=slug, learned=True)
        for position, slug in enumerate(techniques, 1)
    )
    give(character, *gear)
    return character


def credit(character, cause=SET_UP, **amounts):
    """`credit(goku, zeni=-60)`"""
    with ledger.Books(cause) as books:
        for account, amount in amounts.items():
            books.change(character, Account(account), amount)


def give(character, *gear):
    """Returns the new holdings."""
    character = copy(character)  # The caller's would keep its holdings loaded, and go stale.
    with ledger.Books(SET_UP) as books:
        return [holding for thing in gear for holding in books.grant(character, thing)]


def make_gear(name="Power Pole", kind="item", **fields):
    """It replaces any starting gear of that name."""
    plain = {"slug": slugify(name), "kind": kind, "effects": {}, "price": None, "is_open": False}
    return Gear.objects.update_or_create(name=name, defaults=plain | fields)[0]


def assert_ledger_adds_up(character):
    character = Character.objects.get(pk=character.pk)
    totals = dict(character.ledger.values_list("account").annotate(Sum("amount")))
    assert {a: totals.get(a, 0) for a in COUNTED} == {a: getattr(character, a) for a in COUNTED}
    things = character.ledger.filter(account=Account.GEAR).values_list("gear").annotate(Sum("amount"))
    held = list(character.holdings.values_list("gear", flat=True))
    assert {gear: count for gear, count in things if count} == {gear: held.count(gear) for gear in held}


def fresh(character):
    return Character.objects.get(pk=character.pk)


def stocked(name):
    """One of the things that a new world starts with."""
    worlds.current()
    return Gear.objects.get(name=name)


def picture(size=(40, 30), colour="red", kind="PNG", mode="RGB", **options):
    Image.new(mode, size, colour).save(saved := BytesIO(), kind, **options)
    return SimpleUploadedFile(f"me.{kind.lower()}", saved.getvalue())
