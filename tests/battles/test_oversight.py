"""A GM's ordinary play is in the audit log, without burying the rulings."""

from battles.actors import Actor
from battles.services import commands, practice
from dragonworld.world.models import AuditEntry
from tests.battles.factories import fighter, look, make_fight, move, offer, sent
from tests.sheets.factories import make_character


def audited():
    return list(AuditEntry.objects.filter(routine=True).order_by("pk").values_list("action", "own"))


def listed(client, query=""):
    return [entry.action for entry in client.get(f"/gm/audit/{query}").context["page"] if entry.routine]


def test_an_npcs_moves_are_audited_and_listed_on_request(owner, gm, client_for):
    scene = move(make_fight(make_character(None, "Raditz"), owner), "rush")
    ((action, own),) = audited()
    assert action.startswith(f"Played Raditz in Raditz vs Goku, #{scene.fight.number}. Raditz")
    assert not own
    assert (listed(client_for(gm)), listed(client_for(gm), "?routine")) == ([], [action])


def test_an_npc_played_against_the_gms_own_character_is_marked_and_always_listed(gm, client_for):
    scene = move(make_fight(gm, make_character(None, "Raditz")), "end")
    assert audited() == []
    commands.concede(**sent(scene, gm), entrant="raditz")
    ((action, own),) = audited()
    assert own
    assert listed(client_for(gm)) == [action]


def test_a_referees_answer_is_audited(owner, other, gm):
    offer(game := "martial-styles")
    scene = move(make_fight(fighter(owner, game=game), fighter(other, game=game)), "improvise")
    commands.choose(**sent(scene, gm), key=look(scene).prompt.options[0].key, answers={})
    ((action, _),) = audited()
    assert action.startswith("Refereed in Goku vs Vegeta")


def test_a_gms_practice_is_private(gm):
    fight = practice.start_sparring(by=gm, character=make_character(None, "Raditz"), level="easy")
    commands.concede(fight_id=fight.pk, actor=Actor(gm), seen=None, entrant=look(fight, gm).mine[0].entrant)
    assert audited() == []
