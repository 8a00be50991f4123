from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from dragonworld.world.errors import Denied


def race(*calls):
    """Make these calls at once, each on its own connection. Gives each one's result or refusal."""
    start = Barrier(len(calls))

    def run(call):
        try:
            connection.ensure_connection()
            start.wait()
            return call()
        except Denied as denied:
            return denied
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))
