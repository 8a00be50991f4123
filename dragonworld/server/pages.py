"""Runs Django in a thread, with the whole request in hand and the whole response taken off it.

So a slow upload or a slow reader holds no thread and no database connection. Django's own ASGI handler
costs over twice as much a request, and a2wsgi's waits on the event loop four times in each.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from a2wsgi.wsgi import build_environ

from dragonworld.server.http import Application, Message, Receive, Scope, Send, answer, header
from dragonworld.server.rush import RUSH

THREADS = 12  # With the feeds' threads, fewer than the database pool's connections.
MAX_BYTES = 25 * 2**20
MAX_SECONDS = 300
IN_MEMORY_BYTES = 2**18
TOO_LARGE = f"That upload is too large: the limit is {MAX_BYTES // 2**20} MB."


class Unreadable(Exception):
    """A request to refuse: its status, and why."""


def application(wsgi: Callable[..., Any]) -> Application:
    threads = ThreadPoolExecutor(THREADS, thread_name_prefix="pages")

    def respond(environ: dict[str, Any], content: IO[bytes]) -> Message:
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status[:3])
            start["headers"] = [
                (name.lower().encode(), text.strip().encode("latin-1")) for name, text in headers
            ]

        with closing(wsgi(environ, start_response)) as chunks:
            for chunk in chunks:
                content.write(chunk)
        return start

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        with SpooledTemporaryFile(IN_MEMORY_BYTES) as body, SpooledTemporaryFile(IN_MEMORY_BYTES) as content:
            try:
                size = await read(scope, receive, body)
                environ: Any = build_environ(scope, body)  # type: ignore[arg-type]
            except Unreadable as refusal:
                return await answer(scope, send, *refusal.args)
            except UnicodeDecodeError:
                return await answer(scope, send, 400, "An address must be percent-encoded.")
            environ["CONTENT_LENGTH"] = str(size)  # Django reads no body whose length it is not told.
            with RUSH.request():
                start = await asyncio.get_running_loop().run_in_executor(threads, respond, environ, content)
            await send(start)
            size, more = content.tell(), True
            content.seek(0)
            while more:
                block, more = content.read(IN_MEMORY_BYTES), content.tell() < size
                await send({"type": "http.response.body", "body": block, "more_body": more})
        return None

    return serve


async def read(scope: Scope, receive: Receive, body: IO[bytes]) -> int:
    """Fill `body` and rewind it. Returns its size."""
    declared = int(header(scope, b"content-length") or 0)
    more = bool(declared or header(scope, b"transfer-encoding"))
    try:
        async with asyncio.timeout(MAX_SECONDS):
            while more and max(declared, body.tell()) <= MAX_BYTES:
                message = await receive()
                if message["type"] == "http.disconnect":
                    break
                body.write(message.get("body", b""))
                more = message.get("more_body", False)
    except TimeoutError:
        raise Unreadable(408, "That upload took too long.") from None
    size = body.tell()
    if max(declared, size) > MAX_BYTES:
        raise Unreadable(413, TOO_LARGE)
    if more or size < declared:  # Half a form must not be taken for a whole one.
        raise Unreadable(400, "That upload was cut short.")
    body.seek(0)
    return size
