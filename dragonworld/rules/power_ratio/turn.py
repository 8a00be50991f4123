"""A fighter's action: an attack, one of their powers, or nothing."""

from fractions import Fraction
from functools import partial

from dragonworld.rules.asks import Ask, Ratio, Switch
from dragonworld.rules.power_ratio import attacks, growth, harm, karma
from dragonworld.rules.power_ratio.powers import MOST_MULTIPLIER, Power
from dragonworld.rules.power_ratio.sheet import NO_ATTACK, NUMBERS, Fight, Fighter, Play
from dragonworld.rules.power_ratio.tables import VAPORIZED, exact, odds, show
from dragonworld.rules.shared import rulings
from dragonworld.rules.shared.asks import number, pick
from dragonworld.rules.shared.play import Menu, Step, target


def turn_menu(fight: Fight, me: Fighter) -> Menu:
    menu = Menu(me, f"What does {me.name} do?")
    menu.group = "Attacks"
    unable = me.unable(NO_ATTACK)
    detail = strength(fight, me, me.power())
    menu.offer("attack", "Attack", partial(use, me), *attack_asks(fight, me), detail=detail, unless=unable)
    if steerable := [fight[loose.at] for loose in me.loose if loose.stale and fight[loose.at].standing]:
        aim = target({fighter.id: fighter for fighter in steerable}.values())
        late = "It takes the whole turn." if me.actions < fight.house["actions"] else None
        detail = "Give up this turn for another try."
        menu.offer(
            "steer", "Steer the attack back", partial(steer, me), aim, detail=detail, unless=unable or late
        )
    for power in sorted(me.techniques, key=lambda power: power.power != "attack"):
        menu.group = "Attacks" if power.power == "attack" else "Powers"
        offer_power(menu, fight, me, power)
    menu.group = "Or wait"
    menu.offer("pass", "Pass", partial(wait, me))
    return menu


def strength(fight: Fight, me: Fighter, power: Fraction) -> str:
    foes = fight.foes(me)
    ratio = f", or {odds(power / foes[0].power())}" if len(foes) == 1 else ""
    return f"At power {show(power)}{ratio}."


def attack_asks(fight: Fight, me: Fighter, kind: str = "physical") -> list[Ask]:
    return [
        target(fight.foes(me)),
        pick("kind", "Kind", attacks.KINDS, kind),
        *karma.asks(fight, me, "attacks"),
    ]


def offer_power(menu: Menu, fight: Fight, me: Fighter, power: Power) -> None:
    given, has = (("using", power.id),), power.variations
    asks: list[Ask] = []
    detail, unless = power.summary, None
    active = any(boost.id == power.id for boost in (*me.power_ups, *me.modes))
    if "long-start" in has and power.id not in me.prepared:
        unless = "It will be ready when the Scene ends." if power.id in me.preparing else None
        act = partial(prepare, me)
        menu.offer("prepare", f"Prepare {power.name}", act, given=given, detail=detail, unless=unless)
        return
    if power.power == "attack":
        asks, unless = attack_asks(fight, me, "ki"), me.unable(NO_ATTACK)
        detail = " ".join([strength(fight, me, me.power(power.size)), *(f"{t}." for t in power.traits)])
    elif "awaken" in has:
        asleep = growth.unawakened(fight, me, power)
        asks, unless = [target(asleep, "Who is Awakened")], None if asleep else "Everyone here has had it."
    elif active and "infinite" not in has:
        unless = "It is active."
    elif power.power == "mode":
        asks = [Switch(name="provoked", label="Something has provoked me", help="The GM says how much.")]
        unless = "You have tried for a Mode this round." if me.tried_mode else None
    elif power.power == "multiform" and me.copies > 1:
        unless = "You have split already."
    elif power.power == "regeneration":
        unless = "It works by itself." if "automatic" in has else None if me.hurt else "You are unhurt."
    if "infinite" in has:
        help = f"Past {show(power.size)}, the GM rules on the risk."
        asks.append(
            Ratio(
                name="push",
                label="Add to the multiplier",
                least=0,
                most=MOST_MULTIPLIER,
                default=power.amount,
                help=help,
            )
        )
    menu.offer("power", power.name, partial(use, me), *asks, given=given, detail=detail, unless=unless)


def use(
    me: Fighter,
    play: Play,
    using: str = "",
    at: str = "",
    kind: str = "",
    spend: str = karma.NONE,
    push: str = "",
    provoked: bool = False,
) -> None:
    power = me.technique(using) if using else attacks.PLAIN
    me.actions -= 1
    me.tried_mode = me.tried_mode or power.power == "mode"
    karma.spend(play, me, "attacks", spend)
    if using in me.prepared:
        me.prepared.remove(using)
    effort = Effort(me.id, power, push or power.amount, at, kind, spend == karma.SURE)
    play.then(growth.Provocation(me.id, using) if provoked else effort)


class Effort(Step):
    """A power about to take effect. It waits on the GM if it is Infinite and pushed past its amount."""

    using: Power
    amount: str
    at: str = ""
    kind: str = ""
    sure: bool = False

    def stands(self, fight: Fight) -> bool:
        return fight[self.who].standing and (not self.at or fight[self.at].standing)

    def menu(self, fight: Fight) -> Menu | None:
        if exact(self.amount) <= self.using.size:
            return None
        past = f"{show(exact(self.amount))}, past its usual {show(self.using.size)}"
        menu = Menu(None, f"{fight[self.who].name} pushes {self.using.name} to {past}. What does that cost?")
        menu.offer(
            "risk",
            "Give the result",
            self.risk,
            Ratio(name="push", label="Amount reached", least=0, most=MOST_MULTIPLIER, default=self.amount),
            number("loss", "Percent of their power lost afterwards", most=100, help="100 destroys them."),
        )
        return menu

    def risk(self, play: Play, push: str, loss: int) -> None:
        if loss:
            play.then(Strain(self.who, loss))
        self.amount = push
        self.run(play)

    def run(self, play: Play) -> None:
        me, power, amount = play.fight[self.who], self.using, exact(self.amount)
        match power.power:
            case "attack":
                attacks.launch(play, me, power, amount, self.at, self.kind, self.sure)
            case "power-up" if self.at:
                growth.awaken(play, me, power, amount, self.at)
            case "power-up":
                growth.power_up(play, me, power, amount)
            case "mode":
                growth.try_mode(play, me, power)
            case "multiform":
                growth.split(play, me, power)
            case "regeneration":
                growth.regenerate(play, me, power)
            case _:
                play.say("move", f"{me.name} uses {power.name}.", by=me)
                play.then(Feat(me.id, power))


class Strain(Step):
    closing = True

    percent: int

    def run(self, play: Play) -> None:
        me = play.fight[self.who]
        if self.percent < 100:
            harm.drain(play, me, me, Fraction(self.percent, 100), "The strain tells", kind="harm")
        else:
            play.say("gm", f"The strain is too much for {me.name}.", at=me)
            play.then(harm.Doom(me.id, VAPORIZED))


class Feat(Step):
    """A power that has no numbers of its own."""

    using: Power

    def menu(self, fight: Fight) -> Menu:
        me = fight[self.who]
        return rulings.open_ruling(
            fight, me, f"{me.name} uses {self.using.name}. {self.using.summary}", NUMBERS
        )


def prepare(me: Fighter, play: Play, using: str) -> None:
    me.actions -= 1
    play.say("move", f"{me.name} prepares {me.technique(using).name}.", by=me)
    play.then(LongStart(me.id, using))


class LongStart(Step):
    using: str

    def menu(self, fight: Fight) -> Menu:
        me = fight[self.who]
        menu = Menu(None, f"{me.technique(self.using).name} takes a Scene to prepare. Has {me.name} had one?")
        menu.offer("allow", "Yes, it is ready", partial(self.answer, True))
        menu.offer("deny", "No, it is ready when this Scene ends", partial(self.answer, False))
        return menu

    def answer(self, ready: bool, play: Play) -> None:
        me = play.fight[self.who]
        (me.prepared if ready else me.preparing).append(self.using)
        play.say("gm", f"It is ready {'now' if ready else 'when the Scene ends'}.", at=me)


def steer(me: Fighter, play: Play, at: str) -> None:
    loose = next(loose for loose in me.loose if loose.stale and loose.at == at)
    me.actions = 0
    attacks.come_round(play, me, loose)


def wait(me: Fighter, play: Play) -> None:
    play.say("move", f"{me.name} passes.", by=me)
    play.end_turn()
