"""The web process: streams and static files on the event loop, and Django in threads beside it."""

import asyncio
import gc
from collections.abc import Mapping

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.urls import get_resolver
from granian.utils.proxies import wrap_asgi_with_proxy_headers

from dragonworld.server import pages, static, streams
from dragonworld.server.feeds import Updates
from dragonworld.server.http import Application, Receive, Scope, Send
from dragonworld.server.processes import die_with_parent, on_stop_signal

# A full collection walks every spectator and cached fragment, and no move is answered meanwhile. Under
# Python's own thresholds, requests in flight age quickly enough to keep setting one off.
COLLECTIONS = (10_000, 5, 100)


def application(kinds: Mapping[str, Updates]) -> Application:
    django, files, hub = pages.application(WSGIHandler()), static.application(), streams.Hub(kinds)

    async def lifespan(receive: Receive, send: Send) -> None:
        await receive()
        die_with_parent()
        get_resolver().reverse_dict  # noqa: B018 (imports every view now, not in the first request)
        gc.freeze()  # What is loaded by now lives for ever, so collections need not walk it.
        gc.set_threshold(*COLLECTIONS)
        running = asyncio.create_task(hub.run())
        # Granian announces a shutdown only once every response has ended, which a stream never does.
        on_stop_signal(running.cancel)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await send({"type": "lifespan.shutdown.complete"})

    async def route(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await lifespan(receive, send)
        elif topic := hub.topic(scope["path"]):
            await hub(topic, scope, receive, send)
        elif scope["path"].startswith(settings.STATIC_URL):
            await files(scope, receive, send)
        else:
            await django(scope, receive, send)

    proxied: Application = wrap_asgi_with_proxy_headers(route, settings.TRUSTED_PROXIES)
    return proxied
