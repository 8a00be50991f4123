"""The `dragonworld` command."""

import pkgutil

import click

# Imported only when used, so that fight scripts and simulations start without Django.
COMMANDS = {
    "serve": "dragonworld.hosting:serve",
    "backup": "dragonworld.hosting:backup",
    "restore": "dragonworld.hosting:restore",
    "reset-link": "dragonworld.hosting:reset_link",
    "script": "dragonworld.scripts.cli:script",
    "simulate": "dragonworld.scripts.simulate:simulate",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return pkgutil.resolve_name(COMMANDS[cmd_name]) if cmd_name in COMMANDS else None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="dragonworld")
def main() -> None:
    """Character sheets and a refereed fight tracker for play-by-post Dragon Ball RPGs."""
