"""`python -m tests.server.saved_world` saves this release's world in `saved_worlds/`, for later ones to open.

Run it once for each release. The worlds of earlier releases are never made again.
"""

import os
import tempfile
from importlib.metadata import version
from pathlib import Path
from random import Random

import django

FOLDER = Path(__file__).with_name("saved_worlds")


def mid_turn(scene):
    """Play into the third turn or a later one, and stop with a move made in it and more to come."""
    from tests.battles.factories import play_out

    while scene.prompt:
        before, scene = scene.prompt, play_out(scene, seed=scene.fight.number, most=1)
        if scene.prompt and scene.prompt.turn == before.turn >= 3 and len(scene.prompt.options) > 1:
            return scene
    return None


def populate():
    from dragonworld.rules.games import games
    from dragonworld.world.models import User
    from tests.battles import factories as fights
    from tests.battles import seasons
    from tests.bench import village
    from tests.sheets.factories import make_character

    village.play_history(3)
    village.play_today()
    users, random = [User.objects.get(username=name) for name in ("goku", "vegeta")], Random(1)
    with fights.seeded():
        for game in games().values():
            for sides in ("ab", "aabb"):
                while not mid_turn(fights.random_spar(game, random, sides, users)):
                    pass
        fights.move(fights.make_fight(*users, table_dice=True), "physical-strikes")  # Its dice are owed.
        seasons.beat(make_character(users[0], "Victor"), make_character(users[1], "Loser", zeni=10**30))


def main():
    with tempfile.TemporaryDirectory() as data:
        for name in ("DATABASE_URL", "EMAIL_URL"):
            os.environ.pop(name, None)
        os.environ.update(DRAGONWORLD_DATA=data, DJANGO_SETTINGS_MODULE="dragonworld.settings")
        django.setup()
        from dragonworld.hosting import world_in
        from dragonworld.server import archive, backups

        with world_in(Path(data)):
            backups.upgrade()
            populate()
            FOLDER.mkdir(exist_ok=True)
            archive.write(path := FOLDER / f"{version('dragonworld')}.zip")
    print(f"Saved {path}")


if __name__ == "__main__":
    main()
