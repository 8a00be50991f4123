"""`dragonworld script`."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import click
import msgspec

from dragonworld.rules.board import Event, Sum, Term
from dragonworld.scripts.files import located, open_script
from dragonworld.scripts.reader import read_script
from dragonworld.scripts.runner import Run


def spell_term(term: Term) -> str:
    faces = f" [{', '.join(map(str, term.faces))}]" if term.faces else ""
    return f"{term.value} ({term.label}{faces})"


def spell_sum(total: Sum) -> str:
    terms = " + ".join(map(spell_term, total.terms)).replace("+ -", "- ")
    return f"{total.label} {total.total}" + (f" = {terms}" if terms else "")


def log_lines(events: Iterable[Event]) -> Iterator[str]:
    for event in events:
        yield f"  {event.text}" if event.kind in ("turn", "result") else f"    {event.text}"
        for total in event.sums:
            yield f"      {spell_sum(total)}"


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON report per fight, and check nothing.")
def script(files: tuple[Path, ...], as_json: bool) -> None:
    """Play fight scripts, print their logs and check every `expect`.

    Exits with 1 on a mismatch and 2 on a bad file.
    """
    lines: list[str] = []  # held back, so that a bad file prints nothing but its error
    mismatches: list[str] = []
    fights = 0
    for path in files:
        for document in open_script(path):
            fights += 1
            with located(path, document):
                run = Run(read_script(document.data), reports=as_json)
                if as_json:
                    fight = {"name": run.script.name, "steps": [played.report for played in run]}
                    lines.append(msgspec.json.encode(fight).decode())
                    continue
                lines += [run.script.name, *log_lines(run.opening)]
                for index, played in enumerate(run):
                    lines += log_lines(played.events)
                    if played.refused:
                        lines.append(f"    Refused: {played.refused}")
                    for mismatch in played.mismatches:
                        mismatches.append(
                            f"{path}:{document.line(('steps', index))}: step {index + 1}: {mismatch}"
                        )
                lines.append("")
    if not as_json:
        lines.append(f"Fights: {fights}. Mismatches: {len(mismatches)}.")
    click.echo("\n".join(lines))
    if mismatches:
        click.echo("\n".join(mismatches), err=True)
        raise SystemExit(1)
