"""The ways in which a fight's services refuse. Each is a `Denied`, and leaves the fight as it was."""

from dragonworld.world.errors import Denied


class Stale(Denied):
    """The request was made from a screen that the fight has left behind: a double click, or another tab."""

    status = 409

    def __init__(self) -> None:
        super().__init__("The fight has moved on since you last saw it.")


class Illegal(Denied):
    """The rules refuse the command."""

    def __init__(self, reason: str, rulings: tuple[str, ...] = ()) -> None:
        super().__init__(reason)
        self.rulings = rulings
