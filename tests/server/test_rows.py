import pytest
from django.db import DataError, transaction

from dragonworld.server.rows import Batch, insert
from sheets.models import Character, LedgerEntry, Wound
from tests.sheets.factories import fresh, make_character


def test_inserted_rows_read_back_as_they_were_and_know_their_ids(owner):
    odd = {
        "story": '\'; 100%s \\ "孫" \U0001f409\n',
        "zeni": 10**79 + 1,
        "answers": {"a": [1, "1", None, 0.5]},
    }
    made = [Character(owner=owner, name=str(number), **odd) for number in range(30)]
    entry = LedgerEntry(character=made[-1], account="note")
    insert(made)
    insert([entry])
    names = [field.attname for field in Character._meta.concrete_fields]
    assert list(Character.objects.order_by("pk").values(*names)) == [
        {name: getattr(character, name) for name in names} for character in made
    ]
    assert LedgerEntry.objects.values_list("character", "at").get() == (made[-1].pk, entry.at)


def test_text_that_is_too_long_is_refused_and_never_cut(db):
    with pytest.raises(DataError), transaction.atomic():
        insert([Character(name="x" * 61)])


def test_a_batch_changes_only_the_fields_named_for_each_row(owner, django_assert_num_queries):
    goku, vegeta = make_character(owner, "Goku", race="Saiyan"), make_character(owner, "Vegeta", fight_id=1)
    Character.objects.filter(pk=goku.pk).update(fight_id=7)
    with django_assert_num_queries(1), Batch() as batch:
        batch.set(goku, race="", evolved={"combat": "Fury"})
        batch.set(vegeta, fight_id=None, successor=goku)
    assert (fresh(goku).race, fresh(goku).evolved, fresh(goku).fight_id) == ("", {"combat": "Fury"}, 7)
    assert (fresh(vegeta).fight_id, fresh(vegeta).successor) == (None, goku)


def test_a_row_can_take_the_place_of_one_dropped_in_the_same_batch(owner):
    goku = make_character(owner)
    old = Wound.objects.create(character=goku, limb="tail", kind="crippled", heals_at=4)
    with Batch() as batch:
        batch.add(Wound(character=goku, limb="tail", kind="severed"))
        batch.add(second_thought := Wound(character=goku, limb="left-arm", kind="severed"))
        batch.drop(second_thought)
        batch.drop(old)
    assert [str(wound) for wound in goku.wounds.all()] == ["Severed tail"]
