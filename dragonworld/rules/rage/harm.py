"""Damage, Blocks, Latent Health, and the Rage that an exchange leaves behind."""

from dragonworld.rules.board import Sum, Term
from dragonworld.rules.rage.sheet import Fight, Fighter, Play, restore
from dragonworld.rules.shared.asks import number
from dragonworld.rules.shared.play import Menu, Step, added, total


def hurt(play: Play, by: Fighter, at: Fighter, damage: int, text: str, *sums: Sum, move: str) -> None:
    play.say("hit", text, *sums, by=by, at=at, amount=damage, move=move)
    below_zero = max(0, damage - at.hp)
    at.hp = max(0, at.hp - damage)
    if at.hp <= play.house["out_at"]:
        play.fall(at, "knocked-out", "is knocked out")
        if latent := play.fight.share(below_zero, play.house["overkill"]):
            play.then(LatentHealth(by.id, latent))


def block_terms(me: Fighter) -> list[Term]:
    return [Term("block modifier", me.block_modifier), *me.ruled("block")]


def counts_as(fight: Fight, face: int, modified: int) -> int:
    """Modifiers neither change a 1 or a 20, nor make one."""
    if face in (1, 20):
        return face
    return max(2, min(19, modified)) if fight.house["block_on_roll"] else modified


def percent_taken(fight: Fight, face: int, modified: int) -> int:
    if face in (1, 20):
        return 150 if face == 1 else int(fight.house["perfect_block"])
    if fight.house["block_on_roll"]:
        return 100 - 4 * counts_as(fight, face, modified)
    return max(0, 100 - 4 * face - (modified - face))


def block(
    play: Play, attacker: Fighter, me: Fighter, name: str, damage: Sum, move: str, bonus: int = 0
) -> None:
    """Roll one Block against a blow that has landed."""
    fight, die = play.fight, play.roll(me, 20, "block")
    terms = [die, *block_terms(me), Term("Ki type", bonus)]
    modified = added(terms)
    roll = total("Block", *terms, Term("that cannot count", counts_as(fight, die.value, modified) - modified))
    percent = percent_taken(fight, die.value, modified)
    taken = fight.share(damage.total, percent)
    verb = "has their Block broken by" if die.value == 1 else "blocks"
    text = f"{me.name} {verb} {name} and takes {percent}% of {damage.total:,}: {taken:,}."
    hurt(play, attacker, me, taken, text, roll, damage, move=move)
    if die.value == 20 and me.standing:
        returned = fight.share(damage.total, 50)
        hurt(
            play, me, attacker, returned, f"{me.name} returns {returned:,} to {attacker.name}.", move="block"
        )


class LatentHealth(Step):
    closing = True

    amount: int

    def menu(self, fight: Fight) -> Menu:
        me = fight[self.who]
        menu = Menu(me, f"The knockout left {self.amount:,} Latent Health. How does {me.name} take it?")
        menu.group = "Latent Health"
        menu.offer("exp", "Bonus EXP", self.bank, detail=f"Keep {self.amount:,} for after the fight.")
        healed = max(0, min(self.amount, me.max_hp - me.hp))
        menu.offer("heal", "Healing", self.heal, detail=f"Regain {healed:,} HP now.")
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
    countered: bool = False  # so both were Barraged

    def stands(self, fight: Fight) -> bool:
        return fight[self.who].standing or fight[self.at].standing

    def menu(self, fight: Fight) -> Menu:
        me, foe = fight[self.who], fight[self.at]
        menu = Menu(None, f"How much Rage does {me.name}'s attack on {foe.name} stir up?")
        halved = "Enter the usual amount: a Barrage gives half of it."
        asks = [
            (me, number("rage", f"{me.name} gains", help=halved * self.countered)),
            (foe, number("target_rage", f"{foe.name} gains", help=halved * self.barrage)),
        ]
        menu.offer("enrage", "Give Rage", self.give, *(ask for fighter, ask in asks if fighter.standing))
        return menu

    def give(self, play: Play, rage: int = 0, target_rage: int = 0) -> None:
        me, foe = play.fight[self.who], play.fight[self.at]
        if self.barrage:
            target_rage = play.fight.share(target_rage, 50)
            foe.barraged[me.id] = foe.barraged.get(me.id, 0) + target_rage
        if self.countered:
            rage = play.fight.share(rage, 50)
        me.rage += rage
        foe.rage += target_rage
        gains = [f"{f.name} gains {gain:,} Rage" for f, gain in ((me, rage), (foe, target_rage)) if gain]
        play.say("gm", f"{' and '.join(gains) or 'Nobody gains Rage'}.")
