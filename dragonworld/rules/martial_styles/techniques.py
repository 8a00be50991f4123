"""Techniques. The text gives them no numbers, so the GM rules on each one."""

from functools import partial

from msgspec import structs

from dragonworld.rules.asks import Several
from dragonworld.rules.board import Threat
from dragonworld.rules.martial_styles import damage
from dragonworld.rules.martial_styles.sheet import (
    KINDS,
    LONGEST_CHARGE,
    Charging,
    Fight,
    Fighter,
    Play,
    Technique,
)
from dragonworld.rules.shared.asks import number, pick
from dragonworld.rules.shared.play import Menu, Step, choices, count

IMPROVISED = Technique("", "a technique")


def offer(menu: Menu, fight: Fight, me: Fighter, busy: str | None) -> None:
    menu.group = "Techniques"
    if charging := me.charging:
        name = charging.technique.name
        if charging.posts:
            detail = f"{count(charging.posts, 'post')} to go. Any other move gives it up."
            menu.offer(
                "charge", f"Keep charging {name}", partial(charge, me, charging), detail=detail, unless=busy
            )
        else:
            aim = targets(fight, me, charging.technique)
            act = partial(unleash, me, charging.technique)
            menu.offer(
                "unleash", f"Unleash {name}", act, aim, detail="Any other move gives it up.", unless=busy
            )
    for technique in me.techniques:
        short = f"It costs {technique.cost:,} stamina." if technique.cost > me.stamina else None
        menu.offer(
            "technique",
            technique.name,
            partial(use, me),
            *(() if technique.charge else (targets(fight, me, technique),)),
            given=(("using", technique.id),),
            cost=f"{technique.cost:,} stamina" if technique.cost else "",
            detail=summary(technique),
            unless=busy or short,
        )
    detail = "Describe it in your post. The GM rules on its effect."
    aim = targets(fight, me, IMPROVISED)
    menu.offer("improvise", "Improvise", partial(unleash, me, IMPROVISED), aim, detail=detail, unless=busy)


def summary(technique: Technique) -> str:
    wait = f", after {count(technique.charge, 'post')} of charging" if technique.charge else ""
    return f"{KINDS[technique.kind]}, usually {technique.damage:,}{wait}."


def targets(fight: Fight, me: Fighter, technique: Technique) -> Several:
    down = [fighter for fighter in fight.fighters if fighter.condition == "knocked-out"]
    if technique.kind == "healing":
        reach = [me, *fight.allies(me), *down, *fight.foes(me)]
    else:
        reach = [*fight.others(me), *down, *([] if technique.id else [me])]
    return Several(name="at", label="Targets", choices=choices(reach), least=1, most=len(reach))


def use(me: Fighter, play: Play, using: str, at: tuple[str, ...] = ()) -> None:
    technique = me.technique(using)
    me.stamina -= technique.cost
    if technique.charge:
        charge(me, Charging(technique, technique.charge), play)
    else:
        unleash(me, technique, play, at)


def charge(me: Fighter, charging: Charging, play: Play) -> None:
    """Spend this post on it."""
    me.charging = Charging(charging.technique, charging.posts - 1)
    play.say("move", f"{me.name} charges {charging.technique.name}.", by=me)


def unleash(me: Fighter, technique: Technique, play: Play, at: tuple[str, ...]) -> None:
    names = ", ".join(play.fight[id].name for id in at)
    play.say("attack", f"{me.name} uses {technique.name} on {names}.", by=me)
    play.then(Verdict(me.id, technique, at))


class Verdict(Step):
    technique: Technique
    targets: tuple[str, ...]

    def present(self, fight: Fight) -> list[Fighter]:
        return [fight[id] for id in self.targets if fight[id].condition in ("fighting", "knocked-out")]

    def menu(self, fight: Fight) -> Menu | None:
        technique, present = self.technique, self.present(fight)
        if not present:
            return None
        names = ", ".join(fighter.name for fighter in present)
        menu = Menu(None, f"{fight[self.who].name} uses {technique.name} on {names}. What does it do?")
        menu.offer(
            "rule",
            "It takes effect",
            self.rule,
            number("amount", "Damage or healing", technique.damage),
            pick("kind", "Kind", KINDS, technique.kind),
            Several(name="at", label="Who avoids it", choices=choices(present), most=len(present)),
        )
        if not (technique.id or technique.charge):
            posts = number("posts", "Posts of charging, counting this one", 1, 1, LONGEST_CHARGE)
            menu.offer("delay", "It needs charging", self.delay, posts)
        return menu

    def threats(self, fight: Fight) -> dict[str, Threat]:
        deed, harms = f"{fight[self.who].name} uses {self.technique.name}", self.technique.kind != "healing"
        return dict.fromkeys(self.targets, Threat(deed, "the GM rules on it", harms))

    def rule(self, play: Play, amount: int, kind: str, at: tuple[str, ...]) -> None:
        me, present = play.fight[self.who], self.present(play.fight)
        for fighter in present:
            if fighter.id in at:
                play.say("miss", f"{fighter.name} avoids it.", by=me, at=fighter)
            elif kind == "healing":
                damage.heal(play, fighter, amount)
        if kind != "healing":
            struck = [fighter for fighter in present if fighter.id not in at]
            damage.deal(play, me, struck, amount, kind, move=self.technique.id or "improvise")

    def delay(self, play: Play, posts: int) -> None:
        play.say("gm", f"The GM rules that it takes {count(posts, 'post')} of charging.")
        charge(play.fight[self.who], Charging(structs.replace(self.technique, charge=posts), posts), play)
