"""`dragonworld simulate`."""

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click
import msgspec

from dragonworld.rules import simulation
from dragonworld.rules.errors import no_such
from dragonworld.rules.simulation import MOST_ROUNDS, Matchup, Tally
from dragonworld.scripts.files import located, open_script
from dragonworld.scripts.reader import Script, read_script
from dragonworld.scripts.runner import Run

MOST_FIGHTS = 1_000_000
MOST_JOBS = 256
LARGEST_BATCH = 50
MOVES_SHOWN = 5  # for each fighter


def levels_of(script: Script, bots: str) -> dict[str, str]:
    sides = list(dict.fromkeys(entrant.side for entrant in script.lineup))
    levels = bots.lower().replace(",", " ").split()
    for level in levels:
        if level not in script.game.bot_levels:
            raise click.BadParameter(no_such("level", level, script.game.bot_levels), param_hint="--bots")
    if len(levels) not in (1, len(sides)):
        reason = f"give one level for all, or one for each of the {len(sides)} sides ({', '.join(sides)})"
        raise click.BadParameter(reason, param_hint="--bots")
    return dict(zip(sides, levels * len(sides), strict=False))


def tallies(matchup: Matchup, seed: int, fights: int, jobs: int) -> Iterator[Tally]:
    size = max(1, min(LARGEST_BATCH, fights // (20 * jobs)))
    batches = [range(first, min(first + size, fights)) for first in range(0, fights, size)]
    play = partial(simulation.simulate, matchup, seed)
    if min(jobs, len(batches)) == 1:
        yield from map(play, batches)
        return
    deaf = (signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    forks = multiprocessing.get_context("fork")  # They have the rules loaded already.
    pool = ProcessPoolExecutor(min(jobs, len(batches)), forks, signal.signal, deaf)
    try:
        yield from pool.map(play, batches)
    finally:
        pool.shutdown(cancel_futures=True)


def report(matchup: Matchup, seed: int, tally: Tally, seconds: float) -> dict[str, object]:
    return {
        "fights": tally.fights,
        "wins": tally.wins,
        "draws": tally.draws,
        "commands": tally.commands,
        "seconds": round(seconds, 6),
        "rulings": tally.rulings,
        "seed": seed,
        "bots": matchup.levels,
        "most_rounds": matchup.most_rounds,
        "mean_rounds": round(tally.mean_rounds, 3),
        "rounds": dict(sorted(tally.rounds.items())),
        "moves": {one.id: dict(sorted(tally.moves.get(one.id, {}).items())) for one in matchup.lineup},
    }


def summary(matchup: Matchup, tally: Tally, seconds: float) -> Iterator[str]:
    rows = {f"{side} ({matchup.levels[side]})": wins for side, wins in tally.wins.items()}
    width = max(map(len, rows))
    for label, count in (*rows.items(), ("Draws", tally.draws)):
        yield f"{label:<{width}}  {count:>9,}  {count / tally.fights:>6.1%}"
    for entrant in matchup.lineup:
        moves = sorted(tally.moves.get(entrant.id, {}).values(), key=lambda u: (-u.damage, -u.uses, u.name))
        yield f"\n{entrant.name}, in an average fight:"
        for usage in moves[:MOVES_SHOWN]:
            damage = f", {usage.damage / tally.fights:,.1f} damage" if usage.damage else ""
            yield f"  {usage.name}: {usage.uses / tally.fights:,.1f} uses{damage}"
    yield (
        f"\nFights: {tally.fights:,}. Rounds: {tally.mean_rounds:.1f} on average, "
        f"{min(tally.rounds)} to {max(tally.rounds)}; past {matchup.most_rounds:,} is a draw."
    )
    if tally.rulings:
        yield f"Questions for a GM, which took their usual answers: {tally.rulings:,}."
    yield f"Commands: {tally.commands:,} in {seconds:.2f} s."


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--fights", type=click.IntRange(1, MOST_FIGHTS), default=1000, show_default=True, metavar="N")
@click.option(
    "--seed", default=0, show_default=True, metavar="S", help="The same seed gives the same result."
)
@click.option(
    "--bots",
    default="strong",
    show_default=True,
    metavar="LEVEL[,LEVEL]",
    help="random, easy or strong: one for all, or one for each side in order.",
)
@click.option(
    "--jobs", type=click.IntRange(1, MOST_JOBS), metavar="J", help="Processes to use; by default one a core."
)
@click.option(
    "--rounds",
    type=click.IntRange(1, 10_000),
    default=MOST_ROUNDS,
    show_default=True,
    metavar="R",
    help="A fight that passes this many is a draw.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def simulate(
    file: Path, fights: int, seed: int, bots: str, jobs: int | None, rounds: int, as_json: bool
) -> None:
    """Have bots play the fighters of a fight script many times, under its game and house rules.

    Exits with 2 on a bad file.
    """
    document, *others = open_script(file)
    with located(file, document):
        script = read_script(document.data)
        Run(script)  # refuses a line-up that cannot start
    matchup = Matchup(script.game.key, script.lineup, levels_of(script, bots), script.house, rounds)
    if others:
        click.echo(f"{file} holds {len(others) + 1:,} fights. This is the first: {script.name}", err=True)
    tally, began = Tally(), time.perf_counter()
    with click.progressbar(
        length=fights, show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        for batch in tallies(matchup, seed, fights, jobs or os.cpu_count() or 1):
            tally.add(batch)
            bar.update(batch.fights)
    seconds = time.perf_counter() - began
    if as_json:
        click.echo(msgspec.json.encode(report(matchup, seed, tally, seconds)).decode())
    else:
        click.echo("\n".join([script.name, *summary(matchup, tally, seconds)]))
