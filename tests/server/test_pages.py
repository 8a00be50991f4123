import asyncio

import pytest

from dragonworld.server import pages


def echo(environ, start_response):
    """Answers with the body that it was given."""
    start_response("200 OK", [("Set-Cookie", " a=b")])
    yield environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"]))


def request(query=b"", **headers):
    pairs = [(name.replace("_", "-").encode(), str(value).encode()) for name, value in headers.items()]
    return {"method": "POST", "path": "/", "query_string": query, "http_version": "1.1", "headers": pairs}


def upload(chunks, **details):
    """The status and text of the answer."""
    sent, chunks = [], iter(chunks)

    async def receive():
        chunk = next(chunks, b"")
        if chunk is None:
            await asyncio.Event().wait()
        return {"type": "http.request", "body": chunk, "more_body": bool(chunk)}

    async def send(message):
        sent.append(message)

    asyncio.run(pages.application(echo)(request(**details), receive, send))
    assert not sent[-1].get("more_body")
    return sent[0]["status"], b"".join(message["body"] for message in sent[1:]).decode().strip()


@pytest.mark.parametrize("headers", [{"content_length": 600_000}, {"transfer_encoding": "chunked"}])
def test_django_gets_the_whole_body_and_its_length(headers):
    assert upload([b"x" * 200_000] * 3, **headers) == (200, "x" * 600_000)


def test_a_body_declared_too_large_is_refused_unread():
    assert upload([None], content_length=pages.MAX_BYTES + 1) == (413, pages.TOO_LARGE)


def test_an_endless_body_is_refused_at_the_limit():
    assert upload(iter(lambda: b"x" * 2**20, None), transfer_encoding="chunked") == (413, pages.TOO_LARGE)


def test_half_a_body_never_reaches_django():
    assert upload([b"zeni=10"], content_length=10)[0] == 400


def test_a_stalled_upload_is_given_up(monkeypatch):
    monkeypatch.setattr(pages, "MAX_SECONDS", 0.01)
    assert upload([b"x", None], content_length=2)[0] == 408


def test_an_address_in_raw_bytes_is_refused():
    assert upload([], query="q=é".encode())[0] == 400


def test_readers_who_stall_hold_no_thread():
    async def main():
        serve, answered = pages.application(echo), asyncio.Queue()

        async def stall(message):
            answered.put_nowait(message)
            await asyncio.Event().wait()

        readers = [asyncio.create_task(serve(request(), None, stall)) for _ in range(3 * pages.THREADS)]
        async with asyncio.timeout(60):
            assert {(await answered.get())["status"] for _ in readers} == {200}

    asyncio.run(main())
