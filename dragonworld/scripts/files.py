"""Script files on disk, and errors that say where in them the cause is."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from dragonworld.rules.errors import Invalid
from dragonworld.scripts.document import MOST_BYTES, BadFile, Document, read_documents
from dragonworld.scripts.expectations import spell


class BadScript(click.ClickException):
    exit_code = 2


def open_script(path: Path) -> list[Document]:
    try:
        with path.open("rb") as file:
            documents = list(read_documents(file.read(MOST_BYTES + 1)))
    except OSError as error:
        raise BadScript(f"{path}: {error.strerror}") from None
    except BadFile as error:
        raise BadScript(f"{path}{f':{error.line}' if error.line else ''}: {error.reason}") from None
    if not documents:
        raise BadScript(f"{path}: there is no fight in this file")
    return documents


@contextmanager
def located(path: Path, document: Document) -> Iterator[None]:
    try:
        yield
    except Invalid as error:
        where = f" {spell(error.path)}:" if error.path else ""
        raise BadScript(f"{path}:{document.line(error.path)}:{where} {error.reason}") from None
