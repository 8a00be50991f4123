"""Barrages. The text has them hit automatically in one place and be dodged in another, so the GM rules."""

from functools import partial

from dragonworld.rules.board import Term, Threat
from dragonworld.rules.rage import harm, tokens, volley
from dragonworld.rules.rage.sheet import Fight, Fighter, Play, restore, turned_down
from dragonworld.rules.rage.specials import BARRAGE, PER_FIGHT
from dragonworld.rules.shared.asks import number
from dragonworld.rules.shared.play import Aimed, Menu, count, target, total

FEWEST = 12


def offer(menu: Menu, fight: Fight, me: Fighter) -> None:
    foes = [foe for foe in fight.foes(me) if me.rage - me.barraged.get(foe.id, 0) >= BARRAGE.rage]
    borrowed = None if foes else "You cannot answer a Barrage with Rage that you gained from it."
    menu.offer(
        "barrage",
        BARRAGE.label,
        partial(begin, me),
        target(foes),
        cost=f"{BARRAGE.rage} Rage",
        detail=f"{BARRAGE.detail} It ends your turn.",
        unless=BARRAGE.barred(me) or borrowed,
    )


def begin(me: Fighter, play: Play, at: str) -> None:
    BARRAGE.pay(me)
    play.say("attack", f"{me.name} Barrages {play.fight[at].name}.", by=me, at=play.fight[at])
    volley.launch(play, me, Barrage(me.id, at))


class Barrage(Aimed):
    """Waits for the target's defence, and for the GM's price if that is a Counter Barrage."""

    pricing: bool = False

    def menu(self, fight: Fight) -> Menu:
        attacker, me = fight[self.who], fight[self.at]
        if self.pricing:
            menu = Menu(
                None, f"{me.name} answers with a Counter Barrage and has {me.rage:,} Rage. What does it cost?"
            )
            price = number(
                "amount", "Rage", BARRAGE.rage, most=me.rage, help=f"It may be less than {BARRAGE.rage}."
            )
            menu.offer("allow", "It goes ahead", self.counter, price)
            menu.offer("deny", "They have too little Rage", self.deny)
            return menu
        menu = Menu(me, f"How does {me.name} meet {attacker.name}'s Barrage?")
        menu.group = "Defence"
        menu.offer("dodge", "Dodge", partial(self.rain, "dodge"), detail="The GM says how many strikes land.")
        menu.offer(
            "block", "Block", partial(self.rain, "block"), detail="Every strike lands, against one Block."
        )
        spent = me.counter_barrages and BARRAGE.uses(me) >= PER_FIGHT
        unless = "You have no Barrage left." if spent else turned_down(me, "counter") or BARRAGE.cooling(me)
        menu.offer(
            "counter", "Counter Barrage", self.ask, detail="The GM names its price in Rage.", unless=unless
        )
        tokens.offer(menu, fight, me, self)
        return menu

    def threats(self, fight: Fight) -> dict[str, Threat]:
        strikes = f"{FEWEST} to {fight.house['barrage_most']} strikes"
        return {self.at: Threat(f"{fight[self.who].name}'s Barrage", strikes, True)}

    def rain(self, defence: str, play: Play) -> None:
        me = play.fight[self.at]
        play.say("move", f"{me.name} chooses to {defence.title()}.", by=me)
        play.then(strikes(play, self.who, self.at, defence), harm.RageGain(self.who, self.at, barrage=True))

    def ask(self, play: Play) -> None:
        me = play.fight[self.at]
        play.say("move", f"{me.name} tries a Counter Barrage.", by=me)
        play.then(Barrage(self.who, self.at, pricing=True))

    def deny(self, play: Play) -> None:
        me = play.fight[self.at]
        me.refused.append("counter")
        play.say("gm", f"The GM rules that {me.name} has too little Rage.", at=me)
        play.then(Barrage(self.who, self.at))

    def counter(self, play: Play, amount: int) -> None:
        me = play.fight[self.at]
        me.rage -= min(amount, me.rage)
        if me.counter_barrages:
            me.barrages += 1
        else:
            me.counter_barrages = 1
        me.timers[BARRAGE.key] = BARRAGE.cooldown
        play.say("attack", f"{me.name} pays {amount:,} Rage and Barrages back.", by=me)
        theirs, mine = (
            strikes(play, self.who, self.at, "counter"),
            strikes(play, self.at, self.who, "counter"),
        )
        play.then(theirs, mine, harm.RageGain(self.who, self.at, barrage=True, countered=True))


def strikes(play: Play, who: str, at: str, defence: str) -> Strikes:
    thrown = total(
        "Strikes",
        play.roll(play.fight[who], play.house["barrage_most"] - FEWEST + 1, "barrage"),
        Term(f"for at least {FEWEST}", FEWEST - 1),
    )
    play.say("attack", f"{play.fight[who].name} throws {thrown.total} strikes.", thrown, by=play.fight[who])
    return Strikes(who, at, thrown.total, defence)


class Strikes(Aimed):
    thrown: int
    defence: str

    def menu(self, fight: Fight) -> Menu:
        me, foe = fight[self.who], fight[self.at]
        lead = me.sp - foe.sp
        meets = {"dodge": "dodges", "block": "blocks", "counter": "Barrages too"}[self.defence]
        question = (
            f"{me.name} throws {self.thrown} strikes, and {foe.name} {meets}. SP gives {lead:+,}% success."
        )
        menu = Menu(None, f"{question} What do they do?")
        hits = number("hits", "Strikes that land", fight.share(self.thrown, 100 + lead), most=self.thrown)
        menu.offer(
            "damage",
            "Deal the damage",
            self.land,
            *(() if self.defence == "block" else (hits,)),
            number(
                "damage", "Damage of each strike", 20, help=f"Strength {me.strength:,}, Def {foe.defence:,}."
            ),
            number("heal", f"HP that {me.name} regains", help="Only a little, and only if they deal damage."),
        )
        return menu

    def land(self, play: Play, damage: int, heal: int, hits: int | None = None) -> None:
        me, foe = play.fight[self.who], play.fight[self.at]
        before, name = foe.hp, f"{me.name}'s Barrage"
        if hits is None:
            rain = total("Damage", Term(f"from {self.thrown} strikes", self.thrown * damage))
            harm.block(play, me, foe, name, rain, BARRAGE.key)
        else:
            text = f"{name} lands {count(hits, 'hit')} on {foe.name}, for {hits * damage:,}."
            harm.hurt(play, me, foe, hits * damage, text, move=BARRAGE.key)
        if me.standing and foe.hp < before and (healed := restore(me, hp=heal)[0]):
            play.say("gain", f"{me.name} regains {healed:,} HP.", at=me, amount=healed)
