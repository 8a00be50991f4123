"""Losing HP, and what it does to those who hold the one who is hit."""

from collections.abc import Sequence

from dragonworld.rules.board import EventKind, Sum
from dragonworld.rules.martial_styles.sheet import DEAD_AT, Fight, Fighter, Play, holders
from dragonworld.rules.shared.asks import number
from dragonworld.rules.shared.play import Menu, Step

HOLDER_LOSES = {"energy": 50, "splash": 100, "martial": 25}  # percent; of stamina if martial, else of HP


def deal(
    play: Play,
    by: Fighter,
    targets: Sequence[Fighter],
    damage: int,
    kind: str,
    *sums: Sum,
    move: str,
    event: EventKind = "hit",
) -> None:
    fight = play.fight
    splashed = {target.id for target in targets} if kind == "splash" else set()
    for target in targets:
        held_by = [holder for holder in holders(fight, target) if holder is not by]  # only outside damage
        taken = fight.share(damage, play.house["victim_takes"]) if held_by else damage
        wound(target, taken)
        verb = "lands a critical hit on" if event == "crit" else "hits"
        play.say(
            event,
            f"{by.name} {verb} {target.name} for {taken:,}.",
            *sums,
            by=by,
            at=target,
            amount=taken,
            move=move,
        )
        shared = fight.share(damage, HOLDER_LOSES[kind])
        for holder in held_by:
            if kind == "martial":
                lost = min(shared, holder.stamina)
                holder.stamina -= lost
                play.say("status", f"{holder.name} loses {lost:,} stamina holding on.", by=by, at=holder)
            elif holder.id not in splashed:  # one explosion hits each fighter once
                wound(holder, shared)
                text = f"{holder.name} takes {shared:,} too, holding on."
                play.say("harm", text, by=by, at=holder, amount=shared, move=move)


def wound(fighter: Fighter, amount: int) -> None:
    fighter.hp -= amount
    fighter.hurt = fighter.hurt or amount > 0


def heal(play: Play, fighter: Fighter, amount: int) -> None:
    was_down = fighter.hp <= play.house["out_at"]
    gained = min(amount, fighter.max_hp - fighter.hp)
    fighter.hp += gained
    fighter.bleeding = False
    play.say("gain", f"{fighter.name} regains {gained:,} HP.", at=fighter, amount=gained)
    if was_down and fighter.hp > play.house["out_at"]:
        play.fall(fighter, "fighting")


def drop_the_fallen(play: Play) -> None:
    for fighter in play.fight.fighters:
        if fighter.hp <= DEAD_AT and fighter.condition in ("fighting", "knocked-out"):
            play.fall(fighter, "dead")
        elif fighter.hp <= play.house["out_at"] and fighter.standing:
            fighter.bleeding = fighter.hp < 0
            play.fall(fighter, "knocked-out", "is down and dying" if fighter.bleeding else "is knocked out")
        fighter.bleeding = fighter.bleeding and fighter.hp < 0 and fighter.condition == "knocked-out"


class BleedOut(Step):
    """The text says that the dying soon die, but not how soon."""

    def stands(self, fight: Fight) -> bool:
        return bool(fight[self.who].bleeding)

    def menu(self, fight: Fight) -> Menu:
        dying = fight[self.who]
        menu = Menu(None, f"{dying.name} is dying at {dying.hp} HP. What does this round do to them?")
        lost = number("amount", "HP lost", 1, most=dying.hp - DEAD_AT, help=f"Death comes at {DEAD_AT}.")
        menu.offer("bleed", "They bleed", self.bleed, lost)
        menu.offer("stabilize", "They are stable", self.stabilize, detail="You will not be asked again.")
        return menu

    def bleed(self, play: Play, amount: int) -> None:
        dying = play.fight[self.who]
        dying.hp -= amount
        play.say("harm", f"{dying.name} bleeds for {amount}.", at=dying, amount=amount)

    def stabilize(self, play: Play) -> None:
        dying = play.fight[self.who]
        dying.bleeding = False
        play.say("gm", f"The GM rules that {dying.name} is stable.", at=dying)
