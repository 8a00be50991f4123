"""An attack as a move: its buttons, its price, and the making of it."""

from collections.abc import Sequence

from dragonworld.rules.asks import Answer, Choice, Several
from dragonworld.rules.dragon_world.actions import Bar, Situation
from dragonworld.rules.dragon_world.attacks.offense import Boost, Offense, Way, count_finisher
from dragonworld.rules.dragon_world.attacks.plan import Plan
from dragonworld.rules.dragon_world.moves import Answers, Move, Offer, Use, price_text
from dragonworld.rules.moves import Option


class AttackMove(Move):
    """One technique, made in one way."""

    def __init__(self, offense: Offense, way: Way, boosts: Sequence[Boost]) -> None:
        self.offense, self.way, self.payment = offense, way, way
        self.boosts = [boost for boost in boosts if boost.suits(offense, way)]
        self.slug, self.mode, self.word = way.slug or offense.slug, offense.mode, way.word
        self.using = offense.slug if way.answers_attack else None
        self.name = way.name if way.slug else offense.label or offense.name
        self.label = f"{way.name} with {offense.name}" if way.answers_attack else self.name
        self.detail = way.detail or offense.detail
        self.steps, self.when = way.steps, offense.when
        self.ordered_targets = offense.targeting == "single"
        given = (("mode", self.mode), ("using", self.using))
        self.given: tuple[tuple[str, Answer], ...] = tuple((key, word) for key, word in given if word)

    def price(self, now: Situation, size: int) -> tuple[int, int]:
        """Ki and HP. The way and the technique are two payments, each lessened by Intelligence (R5)."""
        way = self.way
        ki, hp = self.offense.price(size)
        if way.waives_ki or self.offense.prepaid(now.user, way):
            ki = 0
        return now.price(ki) + now.price(way.ki) if way.ki else now.price(ki), hp

    def unaffordable(self, now: Situation, size: int, more_ki: int = 0) -> Bar | None:
        ki, hp = self.price(now, size)
        if hp >= now.user.hp:
            return Bar(f"It costs {hp} HP, and a cost must leave at least 1.", "R9")
        return now.unaffordable(ki + more_ki)

    def largest(self, now: Situation, sizes: range, more_ki: int = 0) -> int:
        """The largest size that can be paid for, or 0."""
        most = 0
        for size in sizes:
            if self.unaffordable(now, size, more_ki):
                break
            most = size
        return most

    def offer(self, now: Situation) -> Offer:
        if bar := self.offense.bar(now, self.way):
            return bar
        sizes = self.offense.sizes(now, self.way)
        if not (most := self.largest(now, sizes)):
            return self.unaffordable(now, sizes[0]) or ()
        asked, apart = [], []
        for boost in self.boosts:
            if not boost.bar(now):
                # A boost whose Ki would shrink the attack gets a button of its own.
                boosted = self.largest(now, sizes, now.price(boost.ki)) if boost.ki else most
                if boosted == most:
                    asked.append(boost)
                elif boosted:
                    apart.append((boost, boosted))
        options = self.options(now, sizes[0], most, asked, None)
        for boost, boosted in apart:
            more = self.options(now, sizes[0], boosted, asked, boost)
            if not isinstance(options, Bar) and not isinstance(more, Bar):
                options += more
        return options

    def options(
        self, now: Situation, least: int, most: int, asked: list[Boost], boost: Boost | None
    ) -> list[Option] | Bar:
        offense, way = self.offense, self.way
        aims = way.aims(now, offense, most)
        if isinstance(aims, Bar):
            return aims
        ki, hp = self.price(now, least)
        label, given, asks = self.label, self.given, offense.asks(now, way)
        words = (way.word,) if way.word else ()
        if boost:
            label, ki = f"{label} + {boost.name}", ki + now.price(boost.ki)
            given += (("with", (*words, boost.word)),)
        elif words:
            given += (("with", words),)
        if offense.most_times > 1:
            times = offense.times(most)
            given, asks = given + times.given, times.asks + asks
        if asked:
            choices = tuple(
                [Choice(b.word, f"{b.name} ({now.price(b.ki)} Ki)" if b.ki else b.name) for b in asked]
            )
            asks += (Several(name="with", label="Boost", choices=choices, most=len(choices)),)
        cost = price_text(ki, hp)
        return [
            Option(
                self.slug,
                f"{label}: {aim.note}" if aim.note else label,
                way.label,
                cost,
                aim.detail + self.detail,
                given + aim.given,
                aim.asks + asks,
            )
            for aim in aims
        ]

    def needless(self, now: Situation, answers: Answers) -> dict[str, object]:
        once = {"times": 1} if self.offense.most_times == 1 else {}
        target = self.way.goes_without_saying(now, answers)
        return {**once, "at": target} if target else {**once}

    def objection(self, now: Situation, answers: Answers) -> Bar | None:
        boosts = {boost.word: boost for boost in self.boosts}
        more_ki = 0
        for word in answers.get("with", ()):
            if word != self.word:
                if word not in boosts:
                    return Bar(f"{self.name} cannot be made with '{word}'.")
                if bar := boosts[word].bar(now):
                    return bar
                more_ki += now.price(boosts[word].ki)
        at = answers.get("at", ())
        for enemy in now.enemies:
            if enemy.id in (at if isinstance(at, tuple) else (at,)) and not now.may_attack(enemy):
                return now.denied["chasing"]
        sizes, size = self.offense.sizes(now, self.way), self.size(answers)
        return self.unaffordable(now, size if size in sizes else sizes[0], more_ki)

    def size(self, answers: Answers) -> int:
        if self.offense.targeting == "multi" and isinstance(answers.get("at"), tuple):
            return len(answers["at"])
        times = answers.get("times", 1)
        return times if isinstance(times, int) else 1

    def chosen_boosts(self, answers: Answers) -> list[Boost]:
        words = answers.get("with")
        return [boost for boost in self.boosts if boost.word in words] if words and self.boosts else []

    def plans(self, now: Situation, answers: Answers) -> list[Plan]:
        """What it would roll, given a button's answers with their defaults. Changes nothing."""
        offense, way = self.offense, self.way
        plans = offense.plans(now, way, way.targets(now, offense, answers), answers)
        for plan in plans:
            plan.first = plan is plans[0]
            way.shape(plan)
            for effect in now.user.influences:
                effect.empower(plan)
            for boost in self.chosen_boosts(answers) if "with" in answers else ():
                boost.shape(plan)
        return plans

    def pay(self, use: Use) -> None:
        """Spend all that it costs, which may change what it rolls (R166)."""
        now, user, offense, way = use.now, use.user, self.offense, self.way
        ki, hp = self.price(now, self.size(use.answers))
        way.spend(now)
        if offense.counted(user, way):
            count_finisher(now)
        if offense.per_battle:
            user.character.count(offense.slug)
        for boost in self.chosen_boosts(use.answers):
            user.character.count(boost.word)
            ki += now.price(boost.ki)
        user.ki -= ki  # before the HP, whose loss may give Ki back (R166)
        if hp:
            use.harm(user, hp, f"the strain of {offense.name}")

    def perform(self, use: Use) -> None:
        self.pay(use)
        self.way.send(use, self.plans(use.now, use.answers))
        self.offense.launched(use, self.way)
