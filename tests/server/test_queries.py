from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import Count, Exists, OuterRef, Q
from django.utils import timezone

from dragonworld.server.queries import among, compiled
from dragonworld.world.models import User
from sheets.models import Character
from tests.racing import race
from tests.sheets.factories import make_character

SHAPES = {
    "related": lambda who, name: Character.objects.filter(owner=who).select_related("owner"),
    "either": lambda who, name: Character.objects.filter(Q(owner_id=who) | Q(name=name)).order_by("pk")[:2],
    "values": lambda who, name: Character.objects.filter(name=name).values("owner", "power_level", "answers"),
    "flat": lambda who, name: Character.objects.exclude(owner=who).values_list("power_level", flat=True),
    "counted": lambda who, name: (
        User.objects.filter(pk=who).annotate(n=Count("characters")).values_list("username", "n")
    ),
    "nested": lambda who, name: User.objects.filter(
        Exists(Character.objects.filter(owner=OuterRef("pk"), name=name))
    ),
}


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_a_compiled_query_gives_what_its_queryset_would(shape, owner, other):
    make_character(owner, "Kakarot", power_level=10**30)
    make_character(other, "'; 100%s")
    query = compiled(shape)
    for who, name in [(owner.pk, "'; 100%s"), (other.pk, "Kakarot"), (10**30, "")]:
        assert query(who, name=name) == list(shape(who, name))
    assert query(owner.pk, "Kakarot")


def test_postgres_keeps_one_plan_for_a_compiled_query_and_none_for_others(owner, other):
    query = compiled(lambda name: User.objects.filter(discord_id=name))
    assert query("1") == query("2") == list(User.objects.filter(discord_id="1")) == []
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT generic_plans + custom_plans FROM pg_prepared_statements WHERE statement LIKE %s",
            ['%WHERE "world_user"."discord_id" = %'],
        )
        assert cursor.fetchall() == [(2,)]


def test_related_rows_come_with_it(owner, django_assert_num_queries):
    hero = make_character(owner, techniques=["flight"])
    query = compiled(
        lambda ids: (
            Character.objects.filter(pk__in=among(ids)).select_related("owner").prefetch_related("slots")
        )
    )
    assert query([]) == []
    with django_assert_num_queries(2):
        (found,) = query([hero.pk, 0])
        assert (found.owner, [slot.slug for slot in found.slots.all()]) == (owner, ["flight"])


def test_threads_keep_their_own_arguments_and_connections(transactional_db, owner, other):
    query = compiled(lambda pk: User.objects.filter(pk=pk))
    calls = [lambda user=user: all(query(user.pk) == [user] for _ in range(100)) for user in (owner, other)]
    assert race(*calls) == [True, True]


@pytest.mark.parametrize(
    "end",
    [
        lambda client: Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1)),
        lambda client: User.objects.update(is_active=False),
        lambda client: User.objects.update(password="another"),
        lambda client: client.defaults.update(HTTP_COOKIE='sessionid="nonsense\\000nonsense"'),
    ],
    ids=["expiry", "suspension", "a new password", "a mangled cookie"],
)
def test_a_sign_in_ends_at_once(client_for, owner, end):
    client = client_for(owner)
    assert client.get("/accounts/").status_code == 200
    end(client)
    assert client.get("/accounts/").status_code == 302
