"""Reads a request's whole body before Django sees it, so that a slow or endless upload holds no thread."""

import asyncio
from tempfile import SpooledTemporaryFile

from dragonworld.server.http import Application, Message, Receive, Scope, Send, answer, header

MAX_BYTES = 25 * 2**20
MAX_SECONDS = 300
IN_MEMORY_BYTES = 2**18
TOO_LARGE = f"That upload is too large: the limit is {MAX_BYTES // 2**20} MB."


def buffered(application: Application) -> Application:
    async def buffering(scope: Scope, receive: Receive, send: Send) -> None:
        declared = int(header(scope, b"content-length") or 0)
        if declared > MAX_BYTES:
            return await answer(send, 413, TOO_LARGE)
        if not declared and not header(scope, b"transfer-encoding"):
            return await application(scope, receive, send)
        with SpooledTemporaryFile(IN_MEMORY_BYTES) as body:
            try:
                async with asyncio.timeout(MAX_SECONDS):
                    more = True
                    while more and body.tell() <= MAX_BYTES:
                        message = await receive()
                        if message["type"] == "http.disconnect":
                            return None
                        body.write(message.get("body", b""))
                        more = message.get("more_body", False)
            except TimeoutError:
                return await answer(send, 408, "That upload took too long.")
            size = body.tell()
            if size > MAX_BYTES:
                return await answer(send, 413, TOO_LARGE)
            if size < declared:  # Half a form must not be taken for a whole one.
                return await answer(send, 400, "That upload was cut short.")
            if not declared:  # Django reads no body whose length it is not told.
                scope["headers"] = [*(h for h in scope["headers"] if h[0] != b"content-length")]
                scope["headers"].append((b"content-length", b"%d" % size))
            body.seek(0)

            async def replay() -> Message:
                return {"type": "http.request", "body": body.read(2**16), "more_body": body.tell() < size}

            return await application(scope, replay, send)

    return buffering
