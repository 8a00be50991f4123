from battles.services import ladder
from dragonworld.server.jobs import job


@job(every=60)
def drop_deleted_characters_from_the_ladder() -> None:
    """Sheets cannot call on fights, and leaving them out when the ladder is read would cost a join."""
    ladder.drop_the_deleted()
