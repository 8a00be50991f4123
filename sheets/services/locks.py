"""Row locks, which make racing requests take turns, and the lock that a real fight puts on a sheet.

Call these inside a transaction, and work on the character that they return.
"""

from collections.abc import Iterable

from django.db.models import QuerySet

from dragonworld.server.queries import EACH_ID, among, compiled
from dragonworld.server.rows import Batch, run
from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.models import User
from sheets.access import may_edit, may_play
from sheets.models import Character, Life
from sheets.skills import has_skills


@compiled
def _held(ids: list[int]) -> QuerySet[Character]:
    return Character.objects.select_for_update(no_key=True).filter(pk__in=among(ids)).order_by("pk")


def lock_all(characters: Iterable[Character]) -> list[Character]:
    """Fresh, locked copies in the order given. Rows are taken by id, so two transfers cannot deadlock."""
    given = list(characters)
    locked = {row.pk: row for row in _held([character.pk for character in given])}
    for old in given:
        if not (new := locked.get(old.pk)):
            raise Denied("That character no longer exists.")
        if (place := old._state.fields_cache.get("location")) and place.pk == new.location_id:
            new.location = place
    return [locked[character.pk] for character in given]


def lock(character: Character) -> Character:
    return lock_all([character])[0]


def lock_those_there(ids: Iterable[int | None]) -> list[Character]:
    return _held([pk for pk in ids if pk])


def require_editor(character: Character, by: User) -> None:
    if not may_edit(by, character):
        raise Forbidden("That is not your character.")
    require_present(character)


def require_player(character: Character, by: User) -> None:
    """A GM does not spend or choose for a player: they correct the sheet, with a reason."""
    if not may_play(by, character):
        raise Forbidden("That is not your character.")
    require_present(character)


def require_present(character: Character) -> None:
    if character.is_gone:
        raise Denied(f"{character} has left the world for good.")


def require_free(character: Character) -> None:
    if character.fight_id is not None:
        raise Denied(f"{character} is in a real fight, so this must wait until it is settled.")


def require_real(character: Character) -> None:
    """What any fight with other people asks of a character."""
    require_present(character)
    if character.is_draft or character.is_template:
        raise Denied(f"{character} is only a {'draft' if character.is_draft else 'template'}.")


def require_in_play(character: Character) -> None:
    """What real fights and transfers ask of a character."""
    require_real(character)
    if not character.approved:
        raise Denied(f"{character} needs a GM's approval first.")
    require_free(character)


def require_in_world(character: Character) -> None:
    require_present(character)
    if character.is_draft or character.is_template or not has_skills(character):
        raise Denied(f"{character} has no place in Dragon World's Universe.")


def require_able(character: Character) -> None:
    """What going anywhere, or starting anything, asks of a locked character."""
    require_in_world(character)
    require_free(character)
    require_moved_on(character)


def require_moved_on(character: Character) -> None:
    """R153 passes on what someone died with, so until they have chosen they neither buy nor give."""
    if character.life == Life.SLAIN:
        raise Denied(f"{character} has just died, and has yet to move on.")


def editable(*, character: Character, by: User) -> Character:
    """Lock a sheet that this person may change now."""
    character = lock(character)
    require_editor(character, by)
    require_free(character)
    return character


def playing(*, character: Character, by: User) -> Character:
    """Lock a character for whom this person may spend and choose now."""
    character = lock(character)
    require_player(character, by)
    require_free(character)
    return character


def enter_fight(*, characters: Iterable[Character], fight_id: int) -> None:
    """Put locked characters at stake in a real fight. Spars and practice fights lock nothing."""
    with Batch() as batch:
        for character in characters:
            require_in_play(character)
            batch.set(character, fight_id=fight_id)


def leave_fight(*, fight_id: int, characters: Iterable[Character] | None = None) -> None:
    """Free these characters, or everyone in the fight."""
    freeing = "UPDATE sheets_character SET fight_id = NULL WHERE fight_id = %s"
    if characters is None:
        run(freeing, fight_id)
    else:
        run(f"{freeing} AND id IN ({EACH_ID})", fight_id, [character.pk for character in characters])
