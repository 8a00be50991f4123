"""What a GM may change about the rules. A fight keeps the values that it started with."""

from collections.abc import Mapping

from msgspec import Struct

from dragonworld.rules.asks import Ask, Number, Switch, read_answers


class House(Struct, frozen=True, omit_defaults=True):
    league_attack: int = 1
    league_defense: int = 1
    league_dr: int = 2
    league_damage: int = 1
    statuses_start_at_once: bool = False
    crits_repeat_outside_dice: bool = False
    paralysis_leaves_free_attack: bool = True
    severed_tail_penalty: int = 0


DEFAULT = House()

HOUSE_ASKS: tuple[Ask, ...] = (
    Number(name="league_attack", label="Attack per League", least=0, most=20, default=DEFAULT.league_attack),
    Number(
        name="league_defense", label="Defense per League", least=0, most=20, default=DEFAULT.league_defense
    ),
    Number(name="league_dr", label="DR per League", least=0, most=20, default=DEFAULT.league_dr),
    Number(name="league_damage", label="Damage per League", least=0, most=20, default=DEFAULT.league_damage),
    Switch(
        name="statuses_start_at_once",
        label="Stun and Paralysis start at once",
        help="Otherwise they start on the turn after the hit (R115).",
        default=DEFAULT.statuses_start_at_once,
        ours=True,
    ),
    Switch(
        name="crits_repeat_outside_dice",
        label="A crit also repeats outside dice",
        help="Such as those of Charge Attack and Unleash (R37).",
        default=DEFAULT.crits_repeat_outside_dice,
        ours=True,
    ),
    Switch(
        name="paralysis_leaves_free_attack",
        label="Paralysis leaves the free attack",
        help="A Paralyzed fighter still gets the turn's free Strikes or Blasts (R118).",
        default=DEFAULT.paralysis_leaves_free_attack,
        ours=True,
    ),
    Number(
        name="severed_tail_penalty",
        label="Power Level lost with a Saiyan Tail, in percent",
        help="A severed tail does not cost a limb's 20% (R112).",
        least=0,
        most=100,
        default=DEFAULT.severed_tail_penalty,
        ours=True,
    ),
)


def read_house(answers: Mapping[str, object]) -> House:
    return House(**read_answers(HOUSE_ASKS, answers))
