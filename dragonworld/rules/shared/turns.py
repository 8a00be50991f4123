"""The turn loop: who goes next, what waits, and when the fight is over."""

from dragonworld.rules.shared.play import Play, total
from dragonworld.rules.shared.state import Body, Fight


class Turns[F: Body]:
    """A game fills in the hooks that it needs."""

    def begin_round(self, play: Play[F]) -> None:
        pass

    def begin_turn(self, play: Play[F], fighter: F) -> None:
        pass

    def end_turn(self, play: Play[F], fighter: F) -> None:
        """Runs after the fighter's timers have counted down, even if they are out."""

    def tidy(self, play: Play[F]) -> None:
        """Draw the consequences of any change, a GM's too: who falls, and which links break."""

    def turn_is_spent(self, fight: Fight[F], fighter: F) -> bool:
        """Whether the fighter has nothing left to act with."""
        return False

    def stalemate(self, fight: Fight[F]) -> bool:
        return False

    def roll_for_order(self, play: Play[F]) -> None:
        """Ties keep the listed order."""
        fighters = play.fight.fighters
        rolls = {fighter.id: total(fighter.name, play.roll(fighter, 20, "order")) for fighter in fighters}
        fighters.sort(key=lambda fighter: -rolls[fighter.id].total)
        order = ", ".join(fighter.name for fighter in fighters)
        play.say("status", f"The dice set the turn order: {order}.", *(rolls[f.id] for f in fighters))

    def settle(self, play: Play[F]) -> None:
        """Carry the fight on until somebody must decide, or it is over."""
        fight = play.fight
        while not fight.over:
            self.tidy(play)
            if not fight.house["last_standing"]:
                self.yield_beaten_sides(play)
            sides = {fighter.side for fighter in fight.standing()}
            decided = len(sides) < 2
            fight.agenda = [s for s in fight.agenda if (s.closing or not decided) and s.stands(fight)]
            if fight.agenda:
                if fight.agenda[0].menu(fight):
                    return
                fight.agenda.pop(0).run(play)
            elif decided or self.stalemate(fight):
                self.finish(play, sides.pop() if len(sides) == 1 else None)
            elif not fight.active or self.is_done(fight, fight[fight.active]):
                self.pass_turn(play)
            else:
                return

    def yield_beaten_sides(self, play: Play[F]) -> None:
        """A character who has split is beaten only when every one of their bodies is."""
        fight = play.fight
        unbeaten = {f.entrant for f in fight.fighters if f.condition in ("fighting", "fled")}
        beaten = {f.side for f in fight.fighters if f.entrant not in unbeaten}
        for fighter in fight.standing():
            if fighter.side in beaten:
                play.fall(
                    fighter, "knocked-out", "yields, by house rule, since their side has lost a fighter"
                )
        self.tidy(play)

    def is_done(self, fight: Fight[F], fighter: F) -> bool:
        return fight.spent or not fighter.standing or self.turn_is_spent(fight, fighter)

    def pass_turn(self, play: Play[F]) -> None:
        fight = play.fight
        later: list[F] = []
        if fight.active:
            last = fight[fight.active]
            last.count_down()
            self.end_turn(play, last)
            self.tidy(play)
            place = [fighter.id for fighter in fight.fighters].index(last.id)
            later = [fighter for fighter in fight.fighters[place + 1 :] if fighter.standing]
        fighter = (later or fight.standing())[0]
        fight.active, fight.spent = fighter.id, False
        fight.turn += 1
        if not later:
            fight.round += 1
        play.say("turn", f"Round {fight.round}: {fighter.name}'s turn", by=fighter)
        if not later:
            self.begin_round(play)
        self.begin_turn(play, fighter)

    def finish(self, play: Play[F], winner: str | None) -> None:
        fight = play.fight
        fight.over, fight.winner, fight.agenda = True, winner, []
        play.say("result", f"Victory for {fight.side_name(winner)}." if winner else "The fight is a draw.")
