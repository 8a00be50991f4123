from battles.modifiers import modifier_of
from battles.services import table_dice
from tests.battles.factories import fighter, look, make_fight, move, sent


def test_an_owed_roll_knows_what_the_log_will_add_to_it(owner, other):
    scene = make_fight(fighter(owner, skills={"combat": "A"}), other, table_dice=True)
    scene, promised = move(scene, "physical-strikes"), []
    for faces in ("14", "3 4"):
        promised.append(modifier_of(scene, scene.pending))
        assert look(scene).saved == scene.saved
        scene = table_dice.enter(**sent(scene, owner), text=faces)
    attack, damage = next(event.sums for event in scene.added[0].record.events if event.sums)
    assert promised[0] > 0
    assert promised == [attack.total - 14, damage.total - 7]
