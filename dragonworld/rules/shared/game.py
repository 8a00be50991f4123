"""The ruleset interface, built once for games that take turns and lean on a referee."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar

from msgspec import Struct

from dragonworld.rules.asks import Ask, Number, read_answers
from dragonworld.rules.board import Badge, Bar, Board, Card, Event, Figure, Stat, Threat, Tip, Viewer
from dragonworld.rules.dice import Dice
from dragonworld.rules.errors import Invalid, Refused
from dragonworld.rules.moves import CALL, CONCEDE, GM, JOIN, TIMEOUT, Command, Entrant, Option, Prompt
from dragonworld.rules.ruleset import UNEDITED, Convention, Fate, Outcome, Ruleset, Values, check_newcomer
from dragonworld.rules.shared import overrides, rulings
from dragonworld.rules.shared.asks import MOST, listed_techniques, number, read_known, read_sheet
from dragonworld.rules.shared.bot import Wish, follow
from dragonworld.rules.shared.play import Menu, Play, Step
from dragonworld.rules.shared.state import Body, Fight
from dragonworld.rules.shared.turns import Turns

Words = Collection[str] | range | None
ANY_NUMBER = range(-MOST * MOST, MOST * MOST + 1)
CONVENTIONS = (
    Convention("A sheet's numbers are typed in, with no rules for building one", "A GM can edit any sheet."),
    Convention(
        "A cost that cannot be paid is refused",
        "To allow it, a GM gives the fighter what they lack, with Change on the fight's desk.",
    ),
)


class Look(Struct):
    """A fighter as their card shows them."""

    bars: tuple[Bar, ...]
    stats: Sequence[Stat] = ()
    badges: Sequence[Badge] = ()
    private: Sequence[Stat] = ()  # for those who may read the sheet


class Game[F: Body](Turns[F], Ruleset[Fight[F]]):
    conventions: ClassVar[Sequence[Convention]] = CONVENTIONS
    statuses: ClassVar[Mapping[str, str]] = {}  # the label of each timer
    numbers: ClassVar[Mapping[str, str]]  # what a GM's modifier can change
    stages: ClassVar[tuple[str, ...]] = ()  # that an attack passes through, for the page's stepper
    moves: ClassVar[Collection[str]]
    answers: ClassVar[Mapping[str, Words]]  # a script's keys, besides `at` and `using`
    several: ClassVar[Collection[str]] = ("at", "order")  # each names one fighter or more

    def __init__(self) -> None:
        self.state_type.defaults = read_answers(self.house_asks, {})

    # What each game supplies

    @abstractmethod
    def fighter(self, **fields: Any) -> F:
        """A fighter from a sheet's checked fields, or `Invalid`."""

    @abstractmethod
    def technique(self, **fields: Any) -> Any:
        """A custom move from its id, name and checked build, or `Invalid`."""

    @abstractmethod
    def sheet_stats(self, fight: Fight[F], fighter: F, /) -> list[Stat]:
        """The derived values of a fighter who is alone in a fight that has yet to begin."""

    @abstractmethod
    def turn_menu(self, fight: Fight[F], fighter: F, /) -> Menu:
        """What a fighter may do on their turn when nothing waits."""

    @abstractmethod
    def look(self, fight: Fight[F], fighter: F) -> Look: ...

    def stage(self, step: Step) -> int:
        """The place among the `stages` of a step that waits."""
        return 0

    def enter(self, play: Play[F], fighter: F) -> None:
        """Ready a fighter who has just come onto the field."""

    def values(self, fighter: F) -> list[Ask]:
        """The fighter's fields that a GM may set, each defaulting to what it is now."""
        return [
            number(
                ask.name, ask.label.removeprefix("Current "), getattr(fighter, ask.name), ask.least, ask.most
            )
            for ask in self.sheet_asks
            if isinstance(ask, Number)
        ]

    def offer_overrides(self, fight: Fight[F], menu: Menu) -> None:
        """Add the game's own to what a GM may do at any moment."""

    def derived(self, fight: Fight[F], fighter: F) -> dict[str, Any]:
        """What a script may check, besides the `values`."""
        return {}

    def bodies(self, fight: Fight[F]) -> list[str]:
        """Every id that the fight has or could come to have."""
        return [fighter.id for fighter in fight.fighters]

    def wishes(self, fight: Fight[F], fighter: F, strong: bool, /) -> Iterable[Wish]:
        """The bot's moves, best first. With none on offer, it takes the first option."""
        return ()

    def figures(self, fight: Fight[F], fighter: F, option: Option, /) -> Iterable[Figure]:
        """The odds on one of a fighter's options, from their own sheet and what is public."""
        return ()

    def tips(self, fight: Fight[F], /) -> Iterable[Tip]:
        """A first lesson's advice. The coach gives the first tip whose topic is a move on offer."""
        return ()

    # Sheets

    def read_technique(self, build: Values, id: str = "", name: str = "") -> Any:
        return self.technique(id=id, name=name, **read_known(self.technique_asks, build))

    def read_fighter(self, sheet: Values, id: str = "", name: str = "", side: str = "") -> F:
        values, techniques = read_sheet(self.sheet_asks, sheet), []
        for index, (key, title, build) in enumerate(listed_techniques(sheet)):
            try:
                techniques.append(self.read_technique(build, key, title))
            except Invalid as error:
                raise error.under("techniques", index) from None
        return self.fighter(id=id, name=name, side=side, entrant=id, techniques=techniques, **values)

    def describe_sheet(self, sheet: Values, house: Values = UNEDITED) -> list[Stat]:
        fighter = self.read_fighter(sheet)
        return self.sheet_stats(self.state_type(fighters=[fighter], house=dict(house)), fighter)

    # Fights

    def start(self, lineup: Sequence[Entrant], house: Values, dice: Dice) -> tuple[Fight[F], list[Event]]:
        fight = self.state_type(fighters=[], house=read_answers(self.house_asks, house))
        play = Play(fight, dice)
        for entrant in lineup:
            self.admit(play, entrant)
        if fight.house["order"] == "rolled":
            self.roll_for_order(play)
        self.settle(play)
        if fight.over:
            raise Refused("A fight needs two sides who are fit to fight under these house rules.")
        return fight, play.events

    def admit(self, play: Play[F], entrant: Entrant) -> F:
        """A new fighter goes last."""
        fighters = play.fight.fighters
        check_newcomer(entrant.id, len({f.entrant for f in fighters}), {f.id for f in fighters})
        fighter = self.read_fighter(entrant.sheet, entrant.id, entrant.name, entrant.side)
        fighters.append(fighter)
        self.enter(play, fighter)
        return fighter

    def menu(self, fight: Fight[F]) -> Menu:
        waiting: Menu | None = fight.agenda[0].menu(fight) if fight.agenda else None
        return waiting or self.turn_menu(fight, fight[fight.active])

    def prompt(self, state: Fight[F], *, explain: bool = True) -> Prompt | None:
        if state.over:
            return None
        menu = self.menu(state)
        barred = [bar for _, bar in menu.barred] if explain else []
        automatic = menu.options[0].command(menu.by, {}) if menu.automatic else None
        return Prompt(menu.by, menu.entrant, state.turn, menu.question, menu.options, barred, automatic)

    def overrides(self, state: Fight[F]) -> list[Option]:
        return [] if state.over else overrides.Overrides(self).menu(state).options

    def apply(self, state: Fight[F], command: Command, dice: Dice) -> list[Event]:
        if state.over:
            raise Refused("The fight is over.")
        play = Play(state, dice)
        if command.move == CONCEDE:
            self.knock_out(play, command.by, "concedes")
        elif command.move in (TIMEOUT, JOIN, CALL) and command.by != GM:
            raise Refused("Only the GM may do that.")
        elif command.move == TIMEOUT:
            self.knock_out(play, command.answers.get("at"), "has run out of time and is knocked out")
        elif command.move == JOIN:
            self.join(play, command.entrant)
        elif command.move == CALL:
            self.call(play, command.answers.get("winner", ""))
        else:
            self.decide(play, command)
        self.settle(play)
        return play.events

    def decide(self, play: Play[F], command: Command) -> None:
        fight = play.fight
        menu = self.menu(fight)
        in_turn = command.by == menu.by
        if command.by == GM and not (in_turn and menu.lists(command.move)):
            menu, in_turn = overrides.Overrides(self).menu(fight, command.answers.get("at")), False
        elif not in_turn:
            raise Refused(f"The fight is waiting on {'the GM' if menu.by == GM else fight[menu.by].name}.")
        act, answers = menu.admit(command)
        if in_turn and fight.agenda:
            del fight.agenda[0]
        act(play, **answers)

    def knock_out(self, play: Play[F], id: object, how: str) -> None:
        named = next((fighter for fighter in play.fight.standing() if fighter.id == id), None)
        if named is None:
            raise Refused("Only a fighter who is still standing can do that.")
        play.fall(named, "knocked-out", how)
        for copy in play.fight.bodies(named.entrant):
            if copy.standing:
                play.fall(copy, "knocked-out")

    def join(self, play: Play[F], entrant: Entrant | None) -> None:
        if entrant is None:
            raise Refused("Say who joins.")
        try:
            fighter = self.admit(play, entrant)
        except Invalid as error:
            raise Refused(f"{entrant.name} cannot join: {error.reason}") from None
        play.say("gm", f"{fighter.name} joins the fight.", by=fighter)

    def call(self, play: Play[F], winner: object) -> None:
        if winner and all(fighter.side != winner for fighter in play.fight.fighters):
            raise Refused("No such side is in this fight.")
        play.say("gm", "The GM ends the fight.")
        self.finish(play, str(winner) if winner else None)

    def view(self, state: Fight[F], viewer: Viewer) -> Board:
        threats = [step.threats(state) for step in state.agenda]
        cards = tuple([self.card(state, fighter, viewer, threats) for fighter in state.fighters])
        if state.over:
            return Board(cards, state.round, None)
        stage = self.stage(state.agenda[0]) if state.agenda else 0
        return Board(cards, state.round, state.active, self.stages, stage)

    def card(
        self, fight: Fight[F], fighter: F, viewer: Viewer, threats: Sequence[Mapping[str, Threat]]
    ) -> Card:
        look = self.look(fight, fighter)
        private = look.private if viewer.gm or fighter.entrant in viewer.entrants else ()
        badges = (
            *look.badges,
            *(Badge(self.statuses[name], "bad", turns) for name, turns in sorted(fighter.timers.items())),
            *(Badge(rulings.describe(mod, self.numbers), "plain", mod.lasts) for mod in fighter.modifiers),
        )
        return Card(
            fighter.id,
            fighter.name,
            fighter.side,
            (fighter.entrant,),
            fighter.condition,
            look.bars,
            (*look.stats, *private),
            badges=badges,
            incoming=tuple([coming[fighter.id] for coming in threats if fighter.id in coming]),
        )

    def outcome(self, state: Fight[F]) -> Outcome | None:
        if not state.over:
            return None
        # A character who has split fares as well as the best off of their bodies.
        ranking = ("fighting", "fled", "knocked-out", "dead")
        fates = []
        for fighter in state.fighters:
            if fighter.id == fighter.entrant:
                condition = min((body.condition for body in state.bodies(fighter.id)), key=ranking.index)
                fates.append(Fate(fighter.id, condition, fighter.side == state.winner))
        return Outcome(state.winner, tuple(fates))

    def odds(self, state: Fight[F], prompt: Prompt) -> Mapping[str, tuple[Figure, ...]]:
        if prompt.by == GM:
            return {}
        found = ((option, tuple(self.figures(state, state[prompt.by], option))) for option in prompt.options)
        return {option.key: figures for option, figures in found if figures}

    def think(self, state: Fight[F], prompt: Prompt, level: str) -> Command:
        me = state[prompt.by]
        foes = {foe.id: self.look(state, foe).bars[0].value for foe in state.foes(me)}
        return follow(prompt, self.wishes(state, me, level == "strong"), foes)

    def moves_in(self, command: Command) -> tuple[str, ...]:
        """A custom move is sent as `using`, and the move that carries it is no more than that."""
        return super().moves_in(command)[-1:]

    # A newcomer's first lesson

    def coach(self, state: Fight[F], prompt: Prompt) -> Tip | None:
        offered = {option.move for option in prompt.options}
        return next((tip for tip in self.tips(state) if tip.topic in offered), None)

    # Fight scripts

    def vocabulary(self, state: Fight[F]) -> Mapping[str, Words]:
        bodies = self.bodies(state)
        values = self.values(state[state.fighters[0].entrant])
        return {
            **{ask.name: ANY_NUMBER if isinstance(ask, Number) else None for ask in values},
            **dict.fromkeys(("by", *self.several), bodies),
            **dict.fromkeys(("amount", "lasts", "which"), ANY_NUMBER),
            "do": (*self.moves, *overrides.MOVES),
            "using": {technique.id for fighter in state.fighters for technique in fighter.techniques},
            "condition": overrides.CONDITIONS,
            "status": self.statuses,
            "label": None,
            "to": self.numbers,
            "winner": {"", *(fighter.side for fighter in state.fighters)},
            **self.answers,
        }

    def report(self, state: Fight[F]) -> dict[str, dict[str, Any]]:
        return {
            fighter.id: {
                "state": fighter.condition,
                "statuses": sorted(fighter.timers),
                **{ask.name: getattr(fighter, ask.name) for ask in self.values(fighter)},
                **self.derived(state, fighter),
            }
            for fighter in state.fighters
        }
