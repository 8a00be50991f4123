"""Moments of seeded random fights, and what the engine makes of a choice at one."""

from random import Random

from msgspec import structs

from dragonworld.rules.dice import RandomDice
from dragonworld.rules.dragon_world import RULESET
from dragonworld.rules.dragon_world.state import Turn
from dragonworld.rules.moves import Command
from tests.rules.dragon_world.random_play import RARE
from tests.rules.lineups import random_fight

GAINS = ("temp_hp", "hp_per_turn")


def without_gains(gear):
    """What a target gains as their turn starts is their secret, so the odds leave it out."""
    return {key: value for key, value in gear.items() if key not in GAINS}


def moments(seed):
    """The state and prompt before each choice of one fight. The state is the fight's own."""
    random = Random(seed)
    lineup, _, house = random_fight(RULESET, random)
    for entrant in lineup:
        for kind in ("forms", "items"):
            entrant.sheet[kind] = [without_gains(gear) for gear in entrant.sheet[kind]]
    state, _ = RULESET.start(lineup, house, dice := RandomDice(random))
    while (prompt := RULESET.prompt(state, explain=False)) and state.round < 8:
        if not prompt.automatic:
            yield state, prompt
        options = [option for option in prompt.options if "mode=flee" not in option.key]
        if random.random() < 0.3:
            options = [option for option in options if option.move in RARE] or options
        RULESET.apply(state, prompt.automatic or random.choice(options).sample(prompt.by, random), dice)


def answered(prompt, option, command):
    """A prompt whose one option is this command."""
    settled = structs.replace(option, given=tuple(command.answers.items()), asks=())
    return structs.replace(prompt, options=[settled])


def attacking(command, at, *, waits=True):
    """Make the attack, and have its target take it without reacting. Unless it `waits` for its turn, the
    target's comes at once."""

    def play(state, dice):
        target = state.body(at)
        for attack in target.incoming:
            attack.name = "Earlier"
        earlier = len(target.incoming)
        RULESET.apply(state, command, dice)
        shots = [len(attack.firings) or 1 for attack in target.incoming if attack.name != "Earlier"]
        if waits and state.turn.by == command.by:
            RULESET.apply(state, Command(command.by, "end"), dice)
        state.turn, events = Turn(at), []
        for move in ("start", "resolve"):
            if target.standing:
                events += RULESET.apply(state, Command(at, move), dice)
        own, mine = [], False
        for event in events:
            if event.kind in ("hit", "crit", "miss"):
                mine = "Earlier" not in event.text
            if mine:
                own.append(event)
        hits = [event for event in own if event.kind in ("hit", "crit")]
        # Nothing more is resolved once the target is down, so what it would have done is never seen.
        seen = target.standing or (own and sum(shots) == 1 and not earlier) or None
        afflicted = [e.text.split()[-1][:-1].title() for e in own if e.kind == "status" and e.text[-1] == "!"]
        return {
            "hit": seen and bool(hits),
            "crit": seen and any(event.kind == "crit" for event in hits),
            "damage": seen and sum(one.total for e in hits for one in e.sums if one.label == "Damage"),
            "KO": not target.standing,
            **{
                name: name in afflicted
                for name in ("Crippled", "Severed", "Bleeding", "Stunned", "Paralyzed")
            },
        }

    return play


def reacting(command):
    """Make the move, and take the attacks."""

    def play(state, dice):
        user = state.body(command.by)
        before, events = user.hp, RULESET.apply(state, command, dice)
        if command.move != "resolve" and state.turn:
            events += RULESET.apply(state, Command(user.id, "resolve"), dice)
        # A Last Stand that the end of the fight cuts short has still outlasted step 4.
        collapsed = any(event.text == f"{user.name} has nothing left, and collapses!" for event in events)
        return {
            "HP lost": before - (1 if collapsed else user.hp if user.standing else 0),
            "standing": user.standing or collapsed,
            "to win": any("breaks through" in event.text for event in events),
        }

    return play
