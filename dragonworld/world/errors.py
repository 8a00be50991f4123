"""The one way in which a service says no."""


class Denied(Exception):
    """Nothing has changed. `reason` is a sentence for whoever asked; `field` is the input at fault."""

    status = 400

    def __init__(self, reason: str, field: str | None = None) -> None:
        super().__init__(reason)
        self.reason, self.field = reason, field


class Forbidden(Denied):
    """This person may not do that, whatever they send."""

    status = 403


class TooOften(Denied):
    status = 429

    def __init__(self, reason: str, *, seconds: int) -> None:
        super().__init__(reason)
        self.seconds = seconds
