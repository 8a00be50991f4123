import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from types import FrameType


def die_with_parent() -> None:
    """End this process if the server that started it is killed, so that the next one finds its port free."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os.kill(os.getpid(), signal.SIGKILL)

    threading.Thread(target=wait, daemon=True).start()


def on_stop_signal(callback: Callable[[], object]) -> None:
    """Call back on the running loop at SIGINT or SIGTERM, beside whatever handles them already."""
    loop = asyncio.get_running_loop()

    def handle(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(callback)
        if callable(earlier := handlers[number]):
            earlier(number, frame)

    handlers = {int(number): signal.signal(number, handle) for number in (signal.SIGINT, signal.SIGTERM)}
