import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from dragonworld.world.models import AuditEntry
from dragonworld.world.services import worlds
from sheets.services import sheet_files
from techniques.services import queue
from tests.techniques.factories import make_text

PREMADES = ["ki-shield", "ki-sense", "ki-suppression"]


def queries_of(act):
    with CaptureQueriesContext(connection) as queries:
        act()
    return len(queries)


def sheet_with(*names, premades=()):
    customs = [{"name": name, "build": make_text(name).build} for name in names]
    plain = {"format": "dragonworld-sheet", "version": 1, "game": "dragon-world", "name": "Gohan"}
    return plain | {"skills": {"intelligence": "B"}, "techniques": [*premades, *customs]}


@pytest.mark.parametrize("role", [{}, {"draft": True}, {"npc": True}])
def test_importing_takes_as_many_queries_for_six_techniques_as_for_two(gm, role):
    worlds.current()
    few, many = sheet_with("A", premades=PREMADES[:1]), sheet_with("A", "B", "C", premades=PREMADES)

    def bring_in(data):
        assert sheet_files.import_sheet(data=data, by=gm, **role)[1] == []

    assert queries_of(lambda: bring_in(few)) == queries_of(lambda: bring_in(many))


def test_requests_made_together_each_belong_to_their_own_slot(owner):
    gohan, _ = sheet_files.import_sheet(data=sheet_with("A", "B", "A"), by=owner)
    asked = [(slot.technique.submitted, slot) for slot in gohan.slots.all()]
    assert [request.title for request, _ in asked] == ["A for Gohan", "B for Gohan"]
    assert all(request.subject == f"slot {slot.pk}" and not slot.learned for request, slot in asked)


def test_requests_made_together_stop_at_the_most_that_may_wait(owner, monkeypatch):
    monkeypatch.setattr(queue, "MOST_WAITING", 2)
    gohan, left_out = sheet_files.import_sheet(data=sheet_with("A", "B", "C"), by=owner)
    assert left_out == ["C: You already have 2 requests waiting for a GM."]
    assert gohan.slots.count() == queue.waiting().count() == 2


def test_each_technique_that_a_gm_imports_for_an_npc_is_audited(gm):
    sheet_files.import_sheet(data=sheet_with("A", premades=["ki-shield"]), by=gm, npc=True)
    actions = set(AuditEntry.objects.values_list("action", flat=True))
    assert {"Taught Gohan Ki Shield", "Wrote A for Gohan"} <= actions
