"""Clients that speak to a real server with as little of their own overhead as possible."""

import http.client
import json
import re
import select
import socket
import time
from dataclasses import dataclass
from urllib.parse import urlencode

from django.conf import settings
from django.test import Client

CSRF = "a" * 32


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes
    seconds: float

    @property
    def text(self):
        return self.body.decode()

    def json(self):
        return json.loads(self.body)


class Browser:
    """One kept-alive connection, signed in as a user of this process's database, or a visitor's."""

    def __init__(self, site, user=None, headers=None, backend=None):
        self.connection = http.client.HTTPConnection("127.0.0.1", site.port, timeout=60)
        cookies = f"{settings.CSRF_COOKIE_NAME}={CSRF}"
        if user:
            client = Client()
            client.force_login(user, backend)
            cookies += f"; {settings.SESSION_COOKIE_NAME}={client.session.session_key}"
        self.headers = {"Cookie": cookies, "X-CSRFToken": CSRF} | (headers or {})

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, data=None, **options):
        return self.request("POST", path, data=data or {}, **options)

    def request(self, method, path, *, data=None, payload=None, body=None, htmx=False, headers=None):
        """Sends `data` as a form, `payload` as JSON, or `body` as it is."""
        headers = self.headers | ({"HX-Request": "true"} if htmx else {}) | (headers or {})
        if payload is not None:
            body, headers["Content-Type"] = json.dumps(payload).encode(), "application/json"
        elif data is not None:
            body = urlencode(data, doseq=True).encode()
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        if self.connection.sock and readable(self.connection.sock):  # The server closed it while it was idle.
            self.connection.close()
        try:
            started = time.perf_counter()
            self.connection.request(method, path, body, headers)
            response = self.connection.getresponse()
            return Reply(response.status, response.headers, response.read(), time.perf_counter() - started)
        except BaseException:
            self.connection.close()
            raise


def readable(connection, seconds=0):
    poll = select.poll()
    poll.register(connection, select.POLLIN)
    return bool(poll.poll(seconds * 1000))


def open_stream(port, path, headers=None):
    """A socket that has asked for a stream. HTTP/1.0 spares the reader from chunked encoding."""
    stream = socket.create_connection(("127.0.0.1", port), timeout=60)
    extra = "".join(f"{name}: {value}\r\n" for name, value in (headers or {}).items())
    stream.sendall(f"GET {path} HTTP/1.0\r\nHost: 127.0.0.1\r\n{extra}\r\n".encode())
    return stream


def take_events(received):
    """The ids of the whole events in some bytes of a stream, and the bytes that are left over."""
    whole, _, rest = received.rpartition(b"\n\n")
    return [int(number) for number in re.findall(rb"\nid: (\d+)\n", b"\n" + whole)], rest
