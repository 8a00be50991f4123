from battles.lab import running
from battles.services import lab
from dragonworld.world.models import Tally


def new_study(by, red, blue, **options):
    """Of a few quick fights, between lists of characters."""
    Tally.objects.all().delete()  # tests start more studies in an hour than a person may
    options = {"fights": 6, "level": "random", "seed": 1} | options
    return lab.start(by=by, red=[one.pk for one in red], blue=[one.pk for one in blue], **options)


def finish(study):
    while running.advance():
        pass
    study.refresh_from_db()
    return study


def finished_study(by, red, blue, **options):
    return finish(new_study(by, red, blue, **options))
