import asyncio

import pytest

from dragonworld.server import uploads
from dragonworld.server.http import answer, header


def upload(chunks, **headers):
    """The status and text of the answer, from an application that reports the body it was given."""
    sent, chunks = [], iter(chunks)

    async def receive():
        chunk = next(chunks, b"")
        if chunk is None:
            await asyncio.Event().wait()
        return {"type": "http.request", "body": chunk, "more_body": bool(chunk)}

    async def send(message):
        sent.append(message)

    async def application(scope, receive, send):
        messages = [await receive()]
        while messages[-1]["more_body"]:
            messages.append(await receive())
        size = sum(len(message["body"]) for message in messages)
        await answer(send, 200, f"{size} of {header(scope, b'content-length')}")

    scope = {
        "headers": [(name.replace("_", "-").encode(), str(value).encode()) for name, value in headers.items()]
    }
    asyncio.run(uploads.buffered(application)(scope, receive, send))
    return sent[0]["status"], sent[1]["body"].decode().strip()


@pytest.mark.parametrize("headers", [{"content_length": 600_000}, {"transfer_encoding": "chunked"}])
def test_django_gets_the_whole_body_and_its_length(headers):
    assert upload([b"x" * 200_000] * 3, **headers) == (200, "600000 of 600000")


def test_a_body_declared_too_large_is_refused_unread():
    assert upload([None], content_length=uploads.MAX_BYTES + 1) == (413, uploads.TOO_LARGE)


def test_an_endless_body_is_refused_at_the_limit():
    assert upload(iter(lambda: b"x" * 2**20, None), transfer_encoding="chunked") == (413, uploads.TOO_LARGE)


def test_half_a_body_never_reaches_django():
    assert upload([b"zeni=10"], content_length=10)[0] == 400


def test_a_stalled_upload_is_given_up(monkeypatch):
    monkeypatch.setattr(uploads, "MAX_SECONDS", 0.01)
    assert upload([b"x", None], content_length=2)[0] == 408
