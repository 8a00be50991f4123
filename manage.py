#!/usr/bin/env python
"""Django's commands, on the database that `dragonworld serve` uses. DRAGONWORLD_DATA names its folder."""

import os
import sys

from django.core.management import execute_from_command_line

from dragonworld.server import database
from dragonworld.server.errors import HostError

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dragonworld.settings")
    try:
        with database.running():
            execute_from_command_line(sys.argv)
    except HostError as error:
        sys.exit(f"Error: {error}")
