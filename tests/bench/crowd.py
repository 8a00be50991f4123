"""Thousands of spectators in one thread."""

import selectors
import socket
import time

from tests.wire import open_stream


class Crowd:
    def __init__(self):
        self.selector = selectors.DefaultSelector()
        self.buffer = memoryview(bytearray(2**20))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for key in self.selector.get_map().values():
            key.fileobj.close()
        self.selector.close()

    def seat(self, port, path, count, data=lambda: None):
        """In batches, each of which is greeted before the next arrives. Returns their keys."""
        keys = []
        for start in range(0, count, 100):
            for stream in [open_stream(port, path) for _ in range(min(100, count - start))]:
                greeting = b""
                while not (end := greeting.find(b"\n\n") + 1):
                    greeting = stream.recv(2**12, socket.MSG_PEEK)
                    assert b" 200 " in greeting[:20], greeting
                stream.recv(end + 1)  # Whatever follows is an event, and is left to be heard.
                stream.setblocking(False)
                keys.append(self.selector.register(stream, selectors.EVENT_READ, data()))
        return keys

    def chunks(self, seconds):
        """What has arrived, as a spectator's key and a view that is good until the next."""
        for key, _ in self.selector.select(seconds):
            size = key.fileobj.recv_into(self.buffer)
            assert size, "A stream was closed"
            yield key, self.buffer[:size]

    def hear_event(self):
        """Wait until everybody has one whole event. Returns when that was, and the event's size."""
        waiting = dict.fromkeys(self.selector.get_map(), 0)
        deadline = time.monotonic() + 60
        while waiting:
            assert time.monotonic() < deadline, f"{len(waiting)} spectators heard nothing"
            for key, chunk in self.chunks(1):
                if key.fd in waiting and (waiting[key.fd] or len(chunk) > 100):  # Heartbeats are short.
                    waiting[key.fd] += len(chunk)
                    if chunk[-2:] == b"\n\n":
                        size = waiting.pop(key.fd)
        return time.perf_counter(), size
