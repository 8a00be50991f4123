"""Approving many requests at once."""

from functools import partial

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dragonworld.world.errors import Denied
from dragonworld.world.models import AuditEntry, Notice
from sheets.models import Character, LedgerEntry, TechniqueSlot
from sheets.services import growth
from techniques.models import Submission, Technique
from techniques.services import queue
from tests.cast import make_user
from tests.racing import race
from tests.sheets.factories import make_character, make_gear
from tests.sheets.services.test_slots import FIVE, learn
from tests.techniques.factories import judge, submit


def mystic(player):
    trait = make_gear(f"Gift of {player}", "trait", effects={"tags": ["mystic"]})
    return make_character(player, techniques=FIVE, gear=[trait], skills={"intelligence": "C"})


def edit(hero):
    if technique := Technique.objects.filter(slot__character=hero).first():
        submit(hero, f"Edit {Submission.objects.count()}", technique=technique)


HAPPENINGS = {
    "write": lambda hero: submit(hero, f"Beam {Submission.objects.count()}"),
    "edit": edit,
    "learn": lambda hero: learn(hero, "heal"),
    "grow": lambda hero: growth.ask_for_power(character=hero, by=hero.owner, power_level=2000),
    "lose the trait": lambda hero: hero.holdings.all().delete(),
    "withdraw": lambda hero: [
        queue.withdraw(submission=s, by=hero.owner) for s in queue.news_for(hero.pk)[:1]
    ],
}


def all_that_verdicts_touch():
    columns = {
        Character: ("power_level",),
        Submission: ("state", "terms", "judge"),
        TechniqueSlot: ("learned",),
        Technique: ("approved",),
        LedgerEntry: ("character", "what", "reason", "by"),
        AuditEntry: ("action", "url", "own"),
        Notice: ("user", "text", "url", "key", "topic"),
    }
    return [list(model.objects.order_by("pk").values_list(*names)) for model, names in columns.items()]


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(st.lists(st.tuples(st.sampled_from(list(HAPPENINGS)), st.booleans()), min_size=5, max_size=12))
def test_approving_in_bulk_does_what_approving_one_by_one_does(owner, gm, story):
    with transaction.atomic():
        heroes = [mystic(owner), mystic(gm)]
        for happening, who in story:
            try:
                HAPPENINGS[happening](heroes[who])
            except Denied:
                continue
        asked, refused = list(Submission.objects.all()), []
        with transaction.atomic():
            for submission in asked:
                try:
                    judge(submission, gm)
                except Denied as denied:
                    refused.append((submission, denied.reason))
            one_by_one = all_that_verdicts_touch()
            transaction.set_rollback(True)
        assert queue.approve_all(submissions=reversed(asked), by=gm) == (len(asked) - len(refused), refused)
        assert all_that_verdicts_touch() == one_by_one
        transaction.set_rollback(True)


def test_many_techniques_take_no_more_queries_than_two(gm):
    def queries(players):
        for name in players:
            hero = mystic(make_user(name))
            learn(hero, "heal")
            submit(hero)
        asked = list(queue.waiting())
        with CaptureQueriesContext(connection) as made:
            assert queue.approve_all(submissions=asked, by=gm) == (2 * len(players), [])
        return len(made)

    assert queries(["goku"]) == queries(["krillin", "tien", "yamcha", "piccolo"])


def test_two_gms_who_approve_the_same_page_approve_each_once(owner, other, gm, transactional_db):
    heroes = [make_character(owner), make_character(other)]
    asked = [submit(heroes[number % 2], f"Beam {number}").submitted for number in range(5)]
    results = race(*(partial(queue.approve_all, submissions=some, by=gm) for some in (asked[:4], asked[1:])))
    assert sum(approved for approved, _ in results) == 5
    assert LedgerEntry.objects.filter(what__startswith="Learned Beam").count() == Notice.objects.count() == 5
