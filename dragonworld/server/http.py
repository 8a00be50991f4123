"""The little of ASGI that the server speaks itself."""

import json
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]


def header(scope: Scope, name: bytes) -> str:
    return next((value.decode("latin-1") for key, value in scope["headers"] if key == name), "")


async def answer(scope: Scope, send: Send, status: int, text: str, **headers: str) -> None:
    """A refusal: a line of text or, under /api/, the API's one shape of error."""
    headers["content_type"] = "text/plain; charset=utf-8"
    if scope["path"].startswith("/api/"):
        headers["content_type"] = "application/json"
        text = json.dumps(
            {"code": HTTPStatus(status).name.lower(), "message": text, "field": None, "rulings": []}
        )
    pairs = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    await send({"type": "http.response.start", "status": status, "headers": pairs})
    await send({"type": "http.response.body", "body": f"{text}\n".encode()})
