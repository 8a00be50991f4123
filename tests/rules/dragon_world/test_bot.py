from random import Random

import pytest
from msgspec import structs

from dragonworld.rules.board import Viewer
from dragonworld.rules.dragon_world import RULESET
from dragonworld.rules.dragon_world.gear import Gear
from dragonworld.rules.dragon_world.power import current_power
from dragonworld.rules.moves import Entrant
from dragonworld.rules.simulation import Bout, Matchup
from tests.rules.bot_play import copy_of, positions
from tests.rules.dragon_world.mirrors import KINDS, contest
from tests.scripts.playing import play


def choice(level, fighters, *steps):
    """What a bot does once these steps are played."""
    state = play(f"{{fighters: [{fighters}], steps: [{', '.join(steps)}]}}").state
    while (prompt := RULESET.prompt(state)).automatic:
        RULESET.apply(state, prompt.automatic, None)
    command = RULESET.choose(state, prompt, level, Random(0))
    return command.move, command.answers


def blast(attack, damage, move="energy-blasts"):
    """Ana's turn: one attack at Bo."""
    dice = f"{{attack: {attack}, damage: {damage}}}"
    return f"{{by: ana, use: {move}, at: bo, dice: {dice}}}, {{by: ana, do: end}}"


def test_easy_makes_the_biggest_attack_that_it_can_afford():
    ana = "{id: ana, techniques: [kamehameha, super-kamehameha], ki: %d}, {id: bo}"
    moves = [choice("easy", ana % ki)[0] for ki in (20, 19, 14, 4)]
    assert moves == ["super-kamehameha", "kamehameha", "energy-blasts", "physical-strikes"]


def test_easy_guards_even_against_a_miss():
    assert choice("easy", "{id: ana}, {id: bo, techniques: [ki-shield]}", blast(2, 1))[0] == "guard"


BANG = "{id: bang, core: finisher, main: sacrificing}"
WARMED_UP = "{by: ana, use: rush}, {by: ana, use: physical-strikes, at: bo}"


@pytest.mark.parametrize("level", ["easy", "strong"])
def test_no_bot_gives_its_life_in_an_even_duel(level):
    assert choice(level, f"{{id: ana, techniques: [{BANG}]}}, {{id: bo}}", WARMED_UP)[0] != "bang"


@pytest.mark.parametrize("company", ["", ", {id: al, side: a}"], ids=["for a draw", "for an ally"])
def test_strong_sacrifices_the_little_that_it_has_left_after_its_free_strike(company):
    fighters = f"{{id: ana, side: a, hp: 5, techniques: [{BANG}]}}, {{id: bo}}{company}"
    assert choice("strong", fighters, WARMED_UP) == ("physical-strikes", {"with": ("free",), "at": "bo"})
    free = "{by: ana, use: physical-strikes, at: bo, with: free}"
    assert choice("strong", fighters, WARMED_UP, free)[0] == "bang"


def dancers(power_level):
    pair = (
        f"{{id: {id}, side: a, power_level: {power_level}, techniques: [fusion-dance]}}"
        for id in ("ana", "al")
    )
    return f"{', '.join(pair)}, {{id: bo}}"


def test_strong_asks_for_a_fusion_that_gains_leagues_and_answers_any():
    assert choice("strong", dancers(1000)) == ("fusion-dance", {"at": "al"})
    assert choice("strong", dancers(1000), "{by: ana, do: end}")[0] != "fusion-dance"  # too late in the round
    begun = "{by: ana, use: fusion-dance, at: al}, {by: ana, do: end}"
    assert choice("strong", dancers(1000), begun) == ("fusion-dance", {"at": "ana"})


def moves_made(*fighters):
    lineup = [Entrant(id, id, id[0], sheet) for id, sheet in fighters]
    bout = Bout(
        Matchup(RULESET.key, lineup, {"a": "strong", "b": "strong"}, most_rounds=8), 0, 0, record=True
    )
    return {(made.command.move, made.command.answers.get("mode")) for made in bout.made[1:]}


def test_strong_grapples_a_stronger_opponent_whom_it_outnumbers_but_not_an_equal_team():
    pair = ("ana", {}), ("al", {})
    assert ("grapple", None) in moves_made(*pair, ("bo", {"power_level": 2000}))
    assert ("grapple", None) not in moves_made(*pair, ("bo", {}), ("bea", {}))


def test_strong_gathers_feeds_and_throws_a_spirit_bomb_when_it_has_nothing_bigger():
    made = moves_made(("ana", {"techniques": ["spirit-bomb"], "ki": 500}), ("bo", {}))
    assert {mode for move, mode in made if move == "spirit-bomb"} == {"charge", "give", None}
    armed = "{id: ana, techniques: [spirit-bomb, kamehameha]}, {id: bo}"
    assert choice("strong", armed, "{by: ana, use: power-up}")[0] == "kamehameha"


def test_strong_spends_nothing_on_a_miss():
    assert choice("strong", "{id: ana}, {id: bo}", blast(2, 6))[0] == "resolve"


def test_strong_dodges_a_narrow_hit_and_shields_against_a_wide_one():
    fighters = "{id: ana, techniques: [super-kamehameha]}, {id: bo, ki: 500, techniques: [ki-shield]}"
    assert choice("strong", fighters, blast(8, 8, "super-kamehameha"))[0] == "rapid-movement"
    assert choice("strong", fighters, blast(19, 8, "super-kamehameha"))[0] == "ki-shield"


def test_strong_takes_a_form_that_it_has_never_heard_of_only_if_it_helps():
    ana = "{id: ana, forms: [{id: glow, multiplier: %d, ki: 10}]}, {id: bo}"
    assert choice("strong", ana % 6)[0] == "glow"
    assert choice("strong", ana % 1)[0] != "glow"


def test_strong_goes_for_whoever_is_nearest_to_falling_and_spares_its_allies():
    nova = "{id: nova, core: signature, targeting: area, main: damaging}"
    fighters = f"{{id: ana, side: a, techniques: [{nova}]}}, {{id: al, side: a, hp: 10}}, "
    fighters += "{id: bo, side: b}, {id: cy, side: b, hp: 30}"
    move, answers = choice("strong", fighters, "{by: ana, use: power-up}")
    assert (move, answers["at"]) == ("energy-blasts", "cy")


def test_strong_copes_with_leagues_too_large_for_a_float():
    forms = [
        {"id": f"f{n}", "multiplier": 10**15, "stacking": "multiply", "permanent": True} for n in range(30)
    ]
    lineup = [Entrant("ant", "Ant", "ant", {}), Entrant("god", "God", "god", {"forms": forms})]
    assert Bout(Matchup(RULESET.key, lineup, {"ant": "strong", "god": "strong"}), 0, 0).winner == "god"


def disguise(state, prompt, random):
    """Change all that the one who decides may not see of the other characters."""
    state = copy_of(RULESET, state)
    own = state.body(prompt.by).character
    for character in state.characters:
        if character is own or character.id in own.entrants:
            continue
        sheet, bodies = character.sheet, [body for body in state.fighters if body.of == character.id]
        trinket = Gear("trinket", damage=9, damage_dice="2d6", effect="piercing", hp_per_turn=9)
        character.sheet = structs.replace(
            sheet,
            skills=structs.replace(sheet.skills, intelligence=random.choice(("none", "Z"))),
            techniques=random.choice(((), ("final-flash", "ki-barrier", "kiai", "telepathy"))),
            forms=tuple(form for form in sheet.forms if form.permanent),
            items=(*(item for item in sheet.items if not item.activated), trinket),
            tags=random.choice(((), ("immortal", "tail", "mystic"))),
        )
        character.uses = random.choice(({}, {"@finisher": 2, "clash": 2, "perk-d": 1}))
        for body in bodies:
            body.suppressed = current_power(body)
        character.power_level *= 1000
    state.link()
    return state


@pytest.mark.parametrize("seed", range(10))
def test_nothing_hidden_sways_a_bot(seed):
    for state, prompt in positions(RULESET, seed, most=80):
        disguised, viewer = disguise(state, prompt, Random(seed)), Viewer(frozenset({prompt.entrant}))
        assert RULESET.view(disguised, viewer) == RULESET.view(state, viewer)
        for level in ("easy", "strong"):
            choices = [RULESET.choose(one, prompt, level, Random(0)) for one in (state, disguised)]
            assert choices[0] == choices[1]


@pytest.mark.parametrize("weaker", ["random", "easy"])
def test_strong_wins_most_mirror_matches(weaker):
    """`make bench ARGS=bots` measures the rates."""
    tallies = [contest(("strong", weaker), *kind, range(5)) for kind in KINDS.values()]
    assert sum(tally.wins["strong"] for tally in tallies) >= 0.85 * sum(tally.fights for tally in tallies)
