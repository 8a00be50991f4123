"""Damage, Blocks, Latent Health, and the Rage that an exchange leaves behind."""

from dragonworld.rules.board import EventKind, Sum, Term
from dragonworld.rules.rage.sheet import Fight, Fighter, Play, restore
from dragonworld.rules.shared.asks import number
from dragonworld.rules.shared.play import Menu, Step, total


def hurt(
    play: Play, by: Fighter, at: Fighter, damage: int, text: str, *sums: Sum, kind: EventKind = "hit"
) -> None:
    play.say(kind, text, *sums, by=by, at=at, amount=damage)
    below_zero = max(0, damage - at.hp)
    at.hp = max(0, at.hp - damage)
    if at.hp <= play.house["out_at"]:
        play.fall(at, "knocked-out", "is knocked out")
        if latent := play.fight.share(below_zero, play.house["overkill"]):
            play.then(LatentHealth(by.id, latent))


def block(play: Play, attacker: Fighter, me: Fighter, name: str, damage: Sum, bonus: int = 0) -> None:
    """Roll one Block against a blow that has landed."""
    fight, die = play.fight, play.roll(me, 20, "block")
    extras = [Term("block modifier", me.block_modifier), Term("Ki type", bonus), *me.ruled("block")]
    roll = total("Block", die, *(extras if 1 < die.value < 20 else ()))
    if die.value == 1:
        percent = 150
    elif die.value == 20:
        percent = play.house["perfect_block"]
    elif play.house["block_on_roll"]:
        percent = 100 - 4 * max(2, min(19, roll.total))
    else:
        percent = max(0, 100 - 4 * die.value - (roll.total - die.value))
    taken = fight.share(damage.total, percent)
    verb = "has their Block broken by" if die.value == 1 else "blocks"
    text = f"{me.name} {verb} {name} and takes {percent}% of {damage.total:,}: {taken:,}."
    hurt(play, attacker, me, taken, text, roll, damage)
    if die.value == 20 and me.standing:
        returned = fight.share(damage.total, 50)
        hurt(play, me, attacker, returned, f"{me.name} returns {returned:,} to {attacker.name}.")


class LatentHealth(Step):
    closing = True

    amount: int

    def menu(self, fight: Fight) -> Menu:
        me = fight[self.who]
        menu = Menu(me, f"The knockout left {self.amount:,} Latent Health. How does {me.name} take it?")
        menu.group = "Latent Health"
        menu.offer("exp", f"{self.amount:,} bonus EXP", self.bank)
        menu.offer("heal", f"Heal {max(0, min(self.amount, me.max_hp - me.hp)):,} HP", self.heal)
        return menu

    def bank(self, play: Play) -> None:
        me = play.fight[self.who]
        me.bonus_exp += self.amount
        play.say("status", f"{me.name} keeps {self.amount:,} as bonus EXP.", by=me)

    def heal(self, play: Play) -> None:
        me = play.fight[self.who]
        healed, _ = restore(me, hp=self.amount)
        play.say("gain", f"{me.name} heals {healed:,} HP.", at=me, amount=healed)


class RageGain(Step):
    at: str
    barrage: bool = False

    def stands(self, fight: Fight) -> bool:
        return fight[self.who].standing or fight[self.at].standing

    def menu(self, fight: Fight) -> Menu:
        me, foe = fight[self.who], fight[self.at]
        menu = Menu(None, f"How much Rage does {me.name}'s attack on {foe.name} stir up?")
        halved = "Enter the usual amount: a Barrage gives half of it." if self.barrage else ""
        asks = [
            (me, number("rage", f"{me.name} gains")),
            (foe, number("target_rage", f"{foe.name} gains", help=halved)),
        ]
        menu.offer("enrage", "Give Rage", self.give, *(ask for fighter, ask in asks if fighter.standing))
        return menu

    def give(self, play: Play, rage: int = 0, target_rage: int = 0) -> None:
        me, foe = play.fight[self.who], play.fight[self.at]
        if self.barrage:
            target_rage = play.fight.share(target_rage, 50)
            foe.barraged[me.id] = foe.barraged.get(me.id, 0) + target_rage
        me.rage += rage
        foe.rage += target_rage
        gains = [f"{f.name} gains {gain:,} Rage" for f, gain in ((me, rage), (foe, target_rage)) if gain]
        play.say("gm", f"{' and '.join(gains) or 'Nobody gains Rage'}.")
