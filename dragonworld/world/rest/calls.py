"""Declaring calls."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, Protocol, get_type_hints

from dragonworld.world.roles import PlayerRequest

LARGEST_BODY = 4 * 2**20


class Decorator(Protocol):
    def __call__[Function: Callable[..., object]](self, function: Function) -> Function: ...


class GmRequest(PlayerRequest):
    """What a call gets that only GMs may make."""


@dataclass
class Call:
    method: str
    path: str
    function: Callable[..., object]
    creates: bool = False
    media_type: str = "application/json"
    largest_body: int = LARGEST_BODY

    @cached_property
    def types(self) -> dict[str, Any]:
        return get_type_hints(self.function, include_extras=True)

    @property
    def needs_account(self) -> bool:
        return issubclass(self.types["request"], PlayerRequest)

    @property
    def needs_gm(self) -> bool:
        return issubclass(self.types["request"], GmRequest)

    @property
    def writes(self) -> bool:
        return self.method != "get"

    @property
    def status(self) -> int:
        return 204 if self.types["return"] is type(None) else 201 if self.creates else 200

    @property
    def doc(self) -> str:
        return inspect.getdoc(self.function) or ""


@dataclass
class Section:
    """One module's calls, and their heading in the docs. The module names it `api`."""

    title: str
    about: str
    calls: list[Call] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.get, self.post, self.put, self.patch, self.delete = (
            partial(self._declare, method) for method in ("get", "post", "put", "patch", "delete")
        )

    def _declare(self, method: str, path: str, **options: Any) -> Decorator:
        def add[Function: Callable[..., object]](function: Function) -> Function:
            self.calls.append(Call(method, path, function, **options))
            return function

        return add
