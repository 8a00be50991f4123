"""What a row of the benchmark is given: a fresh world on the real server, a baseline, and the report."""

import shutil
from contextlib import contextmanager
from statistics import median

from django.conf import settings
from django.db import connection

from tests.bench import worlds
from tests.bench.bare.models import Counter, Row
from tests.cast import make_user
from tests.site import Site
from tests.wire import Browser


class Bench:
    def __init__(self, *, quick):
        self.quick = quick  # Rows then do far less, only to show that they run.
        self.missed = []

    @contextmanager
    def serving(self, world=None, *arguments):
        """An empty world, or a copy of a filled one (see `worlds`). A quick run gets the small one."""
        self.world = "small" if world and self.quick else world
        shutil.rmtree(settings.DATA / "postgres", ignore_errors=True)
        if world:
            worlds.copy(self.world, settings.DATA)
        variables = {"DJANGO_SETTINGS_MODULE": settings.SETTINGS_MODULE, "DAILY_BACKUPS": "0"}
        with Site(settings.DATA, *arguments, **variables) as site:
            with connection.schema_editor() as editor:
                editor.execute("CREATE SCHEMA bare")  # Which keeps its tables out of backups.
                editor.create_model(Counter)
                editor.create_model(Row)
            Counter.objects.create(pk=1)
            self.site = site
            self._bare = Browser(site, make_user("baseline"), backend=settings.AUTHENTICATION_BACKENDS[-1])
            try:
                yield
            finally:
                connection.close()
                connection.close_pool()
            assert " ERROR " not in site.output, site.output

    def browser(self, user=None, headers=None):
        return Browser(self.site, user, headers)

    def warm_browser(self, user):
        """For a timed write: making its data let the server go cold."""
        browser = self.browser(user)
        browser.get("/healthz")
        self.bare()
        return browser

    def bare(self):
        return self._bare.post("/bare/", {"text": "hits for 14"})

    def medians(self, *steps, rounds=200, warm_up=5):
        """Each step's median milliseconds. They take turns, so that the machine's moods fall on all alike.

        A step returns the seconds that count, or a Reply, which must not be an error.
        """
        rounds = max(3, rounds // 20) if self.quick else rounds
        times = [[seconds_of(step()) for step in steps] for _ in range(warm_up + rounds)][warm_up:]
        return [median(column) * 1000 for column in zip(*times, strict=True)]

    def against_bare(self, name, step, *, at_most, rounds=200):
        ours, bare = self.medians(step, self.bare, rounds=rounds)
        self.report(name, ours, bare, "ms", "bare view", at_most=at_most)

    def report(self, name, ours, baseline, unit, baseline_name, *, at_most=None, at_least=None, sooner=None):
        """The target bounds ours ÷ baseline (`at_most`, `at_least`), or baseline ÷ ours (`sooner`)."""
        if sooner:
            ratio, target, met = baseline / ours, f"at least {sooner}× sooner", baseline / ours >= sooner
        elif at_least:
            ratio, target, met = ours / baseline, f"at least {at_least}×", ours / baseline >= at_least
        else:
            ratio, target, met = ours / baseline, f"at most {at_most}×", ours / baseline <= at_most
        figures = f"{ours:>10,.2f} {unit:<4}{baseline:>10,.2f} {baseline_name:<19}"
        self.note(f"{name:<52}{figures}{ratio:>6.2f}×  {target}", met=met)

    def note(self, text, *, met=True):
        print(text if met else f"{text}  MISSED", flush=True)
        if not met:
            self.missed.append(text)


def seconds_of(result):
    if isinstance(result, float):
        return result
    assert result.status < 400, f"{result.status}: {result.text[:2000]}"
    return result.seconds
