"""Plays random legal fights of any game, and checks what the ruleset interface promises at every command."""

import json
from collections import Counter
from random import Random

import msgspec

from dragonworld.rules.asks import Number, Pick, Several
from dragonworld.rules.board import SPECTATOR, Viewer
from dragonworld.rules.dice import RandomDice, TableDice
from dragonworld.rules.errors import Refused
from dragonworld.rules.moves import CALL, CONCEDE, GM, JOIN, TIMEOUT, Command

MOST_COMMANDS = 20_000
MOST_AFTER_MEDDLING = 300  # a GM can make a fight endless, so from here on its fighters concede


def check_fight(game, lineup, seed, *, house=None, latecomers=(), meddling=0.0, probing=0.2, replay=True):
    """Play one fight to its end, and return how often each move was made.

    `meddling` is the chance, at each command, of an override, a join, a concession, a timeout or a call.
    `probing` is the chance of trying every option, and commands that must be refused, on copies of the state.
    With `replay`, a twin follows from the recorded commands and dice, stored and reloaded after each one.
    """
    check = Check(game, lineup, house or {}, Random(seed), list(latecomers), replay)
    try:
        check.play(meddling, probing)
    except Exception as error:
        error.add_note(
            "\n".join([f"{game.key}, seed {seed}. The last commands:", *map(str, check.made[-8:])])
        )
        raise
    return Counter(command.move for command in check.made)


def answer(ask, random):
    """As `ask.sample`, but mostly near the default, where people's numbers lie."""
    if not isinstance(ask, Number):
        return ask.sample(random) if random.random() < 0.8 else ask.default
    usual, luck = ask.most if ask.default is None else ask.default, random.random()
    if luck < 0.02:
        return random.choice((ask.least, ask.most))
    reach = 0 if luck < 0.4 else abs(usual) + 10
    return max(ask.least, min(ask.most, usual + random.randint(-reach, reach)))


def command_for(option, by, random):
    return option.command(by, {ask.name: answer(ask, random) for ask in option.asks})


def through_jsonb(value, shape):
    """Postgres keeps an object's keys in an order of its own."""
    stored = json.loads(msgspec.json.encode(value), object_pairs_hook=lambda pairs: dict(reversed(pairs)))
    return msgspec.json.decode(json.dumps(stored), type=shape)


def plain(value):
    return msgspec.json.decode(msgspec.json.encode(value))


class Check:
    def __init__(self, game, lineup, house, random, latecomers, replay):
        self.game, self.random, self.latecomers = game, random, latecomers
        self.made, self.entrants, self.secrets = [], [], {}
        self.turn, self.meddled_at = 0, None
        for entrant in lineup:
            self.admit(entrant)
        dice = RandomDice(random)
        self.state, events = game.start(lineup, house, dice)
        self.check_public(events)
        self.twin = game.start(lineup, house, TableDice(dice.rolls))[0] if replay else None

    def admit(self, entrant):
        """A custom move is a secret until it is used. Line-ups give each a name that nothing else holds."""
        self.entrants.append(entrant.id)
        for technique in entrant.sheet.get("techniques", ()):
            if isinstance(technique, dict) and "name" in technique:
                self.secrets[technique["id"]] = (entrant.id, technique["name"])

    def play(self, meddling, probing):
        game, random = self.game, self.random
        while prompt := game.prompt(self.state, explain=False):
            assert len(self.made) < MOST_COMMANDS, "the fight does not end"
            assert prompt.options, "there is nothing to choose"
            assert prompt.turn >= self.turn
            self.turn = prompt.turn
            if random.random() < probing:
                self.probe(prompt)
            if self.meddled_at is not None and len(self.made) > self.meddled_at + MOST_AFTER_MEDDLING:
                self.send(
                    Command(random.choice(self.standing()), CONCEDE) if self.standing() else self.pick(prompt)
                )
            elif random.random() < meddling:
                self.meddle()
            else:
                self.send(self.pick(prompt))
        self.check_ending()

    def pick(self, prompt):
        return prompt.automatic or command_for(self.random.choice(prompt.options), prompt.by, self.random)

    def standing(self):
        return [
            card.id for card in self.game.view(self.state, SPECTATOR).cards if card.condition == "fighting"
        ]

    def meddle(self):
        random, luck, standing = self.random, self.random.random(), self.standing()
        if self.meddled_at is None:
            self.meddled_at = len(self.made)
        if luck < 0.05 and standing:
            self.send(Command(random.choice(standing), CONCEDE))
        elif luck < 0.1 and standing:
            self.send(Command(GM, TIMEOUT, {"at": random.choice(standing)}))
        elif luck < 0.12:
            sides = [card.side for card in self.game.view(self.state, SPECTATOR).cards]
            self.send(Command(GM, CALL, {"winner": (winner := random.choice(["", *sides]))}))
            assert self.game.outcome(self.state).winner == (winner or None)
        elif luck < 0.3 and self.latecomers:
            self.admit(entrant := self.latecomers.pop())
            self.send(Command(GM, JOIN, entrant=entrant))
        else:
            self.send(command_for(random.choice(self.game.overrides(self.state)), GM, random))

    def send(self, command):
        game, dice = self.game, RandomDice(self.random)
        self.made.append(command)
        events = game.apply(self.state, command, dice)
        assert {roll.purpose for roll in dice.rolls} <= set(game.purposes)
        assert {roll.by for roll in dice.rolls} <= {"", *self.entrants}
        for said in (command.move, *command.answers.values()):
            for word in said if isinstance(said, tuple) else [said]:
                self.secrets.pop(word, None)
        self.check_public(events)
        if self.twin is not None:
            self.twin = through_jsonb(self.twin, game.state_type)
            replayed = game.apply(self.twin, through_jsonb(command, Command), TableDice(dice.rolls))
            assert replayed == events, "the stored fight plays on differently"
            assert plain(self.twin) == plain(self.state), "the stored fight reaches another state"
        return events

    def check_public(self, shown, reader=None):
        if self.secrets:
            text = msgspec.json.encode(shown).decode()
            leaked = [name for owner, name in self.secrets.values() if owner != reader and name in text]
            assert not leaked, f"{leaked} leaks through {text}"

    def probe(self, prompt):
        game, state = self.game, self.state
        stored = msgspec.json.encode(state)
        explained = game.prompt(state)
        assert game.outcome(state) is None
        assert explained.options == prompt.options
        assert all(bar.reason for bar in explained.barred)
        self.check_board(explained)
        overrides = game.overrides(state)
        for options in (prompt.options, overrides):
            assert len({option.key for option in options}) == len(options), "two options share a key"
        offered = [command_for(option, prompt.by, self.random) for option in prompt.options]
        defaults = [
            option.command(prompt.by, {a.name: a.default for a in option.asks}) for option in prompt.options
        ]
        ruled = [command_for(option, GM, self.random) for option in self.random.choices(overrides, k=2)]
        self.check_vocabulary([*offered, *ruled])
        for command in [*offered, self.random.choice(defaults), *ruled]:
            try:
                game.apply(
                    msgspec.json.decode(stored, type=game.state_type), command, RandomDice(self.random)
                )
            except Exception as error:
                error.add_note(f"While trying {command}")
                raise
        for command in self.illegal(explained, offered, overrides):
            self.check_refused(command)
        assert msgspec.json.encode(state) == stored, "looking at the fight, or a refusal, changed it"

    def illegal(self, prompt, offered, overrides):
        moves = Counter(option.move for option in [*prompt.options, *(overrides if prompt.by == GM else ())])
        legal = self.random.choice(offered)
        yield Command(prompt.by, "no-such-move")
        yield Command("nobody-at-all", legal.move, legal.answers)
        yield Command("nobody-at-all", CONCEDE)
        yield Command(GM, TIMEOUT, {"at": "nobody-at-all"})
        yield Command(GM, JOIN)
        yield Command(GM, CALL, {"winner": "no-such-side"})
        yield Command(legal.by, legal.move, {**legal.answers, "no_such_answer": 1})
        for body in self.standing():
            if body != prompt.by:
                yield Command(body, legal.move, legal.answers)
            yield Command(body, TIMEOUT, {"at": body})
            yield Command(body, CALL, {"winner": ""})
            if (override := self.random.choice(overrides)).move not in moves:
                yield command_for(override, body, self.random)
        yield from (Command(prompt.by, bar.move) for bar in prompt.barred if bar.move not in moves)
        for earlier in self.made[-10:]:
            if earlier.move not in (*moves, CONCEDE, TIMEOUT, JOIN):
                yield Command(prompt.by, earlier.move, earlier.answers)
        for option, command in zip(prompt.options, offered, strict=True):
            for ask in option.asks:
                if isinstance(ask, Pick | Several):
                    yield Command(command.by, command.move, {**command.answers, ask.name: "nothing-at-all"})
                elif isinstance(ask, Number) and moves[option.move] == 1:
                    wrong = self.random.choice((ask.least - 1, ask.most + 1, "three"))
                    yield Command(command.by, command.move, {**command.answers, ask.name: wrong})

    def check_refused(self, command):
        dice = RandomDice(self.random)
        try:
            self.game.apply(self.state, command, dice)
        except Refused as refusal:
            reason = refusal.reason
        else:
            raise AssertionError(f"{command} was accepted")
        assert reason
        assert not dice.rolls, f"{command} rolled dice before it was refused"

    def check_vocabulary(self, commands):
        """Whatever can be played can be written as a fight script."""
        vocabulary = self.game.vocabulary(self.state)
        for command in commands:
            assert command.move in (*vocabulary["do"], *vocabulary.get("use", ())), command
            for key, said in command.answers.items():
                assert key in vocabulary, command
                assert not isinstance(said, tuple) or key in self.game.several, command
                for word in said if isinstance(said, tuple) else [said]:
                    assert vocabulary[key] is None or word in vocabulary[key], command

    def check_board(self, prompt=None):
        game, state = self.game, self.state
        board = game.view(state, SPECTATOR)
        assert hash(board) == hash(game.view(through_jsonb(state, game.state_type), SPECTATOR))
        assert len({card.id for card in board.cards}) == len(board.cards)
        for card in board.cards:
            assert card.bars
            assert all(0 <= bar.value <= bar.most for bar in card.bars), card
        self.check_public(board)
        reader = self.random.choice(self.entrants)
        # Those who share a body may see what it knows.
        if all(len(card.entrants) == 1 for card in board.cards):
            self.check_public(game.view(state, Viewer(frozenset([reader]))), reader)
            if prompt:
                self.check_public((prompt.options, prompt.barred), prompt.entrant)
        if prompt:
            assert prompt.by == GM or prompt.by in {card.id for card in board.cards}
            assert prompt.entrant in (GM, *self.entrants)
            self.check_public(prompt.question)
        assert len(game.view(state, Viewer(gm=True)).cards) == len(board.cards)
        json.dumps(game.report(state))

    def check_ending(self):
        game, state = self.game, self.state
        outcome = game.outcome(state)
        assert sorted(fate.entrant for fate in outcome.fates) == sorted(self.entrants)
        assert outcome.winner is not None or not any(fate.won for fate in outcome.fates)
        self.check_board()
        assert game.view(state, SPECTATOR).turn is None
        assert set(game.aftermath(state, ())) <= set(self.entrants)
        self.check_refused(Command(self.entrants[0], CONCEDE))
