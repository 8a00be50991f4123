"""A stand-in for Discord on loopback, which checks what it is sent as Discord's documentation says."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from dragonworld.world.models import Channel

WEBHOOKS = {"public": "111111111111111111", "queue": "222222222222222222"}
TOKEN = "mock-token_" * 6


def address(route="public"):
    """What a GM would paste."""
    return f"https://discord.com/api/webhooks/{WEBHOOKS[route]}/{TOKEN}"


def connect(route="public"):
    return Channel.objects.create(route=route, webhook_id=WEBHOOKS[route], token=TOKEN)


class Discord(ThreadingHTTPServer):
    """`posts` holds what it accepted. Each `(status, body)` in `answers` is given once instead."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.posts, self.answers, self.tries = [], [], 0
        self.delay = 0
        self.profile = {"id": "333333333333333333", "username": "bulma"}

    @property
    def contents(self):
        return [post["content"] for post in self.posts]

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A sender that times out or is killed hangs up, which is what some tests are about."""


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.answer(200, self.server.profile)

    def do_POST(self):
        body, url = self.rfile.read(int(self.headers["Content-Length"])), urlsplit(self.path)
        if url.path == "/oauth2/token":
            return self.answer(200, {"access_token": "mock", "token_type": "Bearer"})
        self.server.tries += 1
        time.sleep(self.server.delay)
        if self.server.answers:
            return self.answer(*self.server.answers.pop(0))
        post, (webhook, token) = json.loads(body), url.path.split("/")[-2:]
        if token != TOKEN:
            return self.answer(401, {"message": "Invalid Webhook Token", "code": 50027})
        if not 0 < len(post["content"].strip().encode("utf-16-le")) <= 4000:
            return self.answer(400, {"message": "Invalid Form Body", "code": 50035})
        seen = {"webhook": webhook, "agent": self.headers["User-Agent"]}
        self.server.posts.append(post | dict(parse_qsl(url.query)) | seen)
        return self.answer(200, {"id": str(len(self.server.posts))})

    def answer(self, status, body):
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/html" if isinstance(body, str) else "application/json")
        self.send_header("Content-Length", len(data))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *args):
        pass
