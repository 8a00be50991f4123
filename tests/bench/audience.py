"""A crowd in a process of its own, which checks that each spectator hears every event once and in order."""

import multiprocessing
import threading
import time
from collections import Counter, defaultdict
from dataclasses import dataclass

from tests.bench.crowd import Crowd
from tests.wire import take_events


@dataclass
class Listener:
    fight: int
    heard: int
    unread: bytes = b""


class Audience:
    def __init__(self, port):
        self.pipe, theirs = multiprocessing.Pipe()
        self.process = multiprocessing.get_context("spawn").Process(target=listen, args=[port, theirs])
        self.speaking = threading.Lock()

    def __enter__(self):
        self.process.start()
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.join()

    def tell(self, *order):
        with self.speaking:
            self.pipe.send(order)

    def seat(self, fight, after, count):
        self.tell("seat", fight, after, count)

    def leave(self, fight, last):
        """They go once they have heard this event."""
        self.tell("leave", fight, last)

    def tally(self):
        """Once all earlier orders are carried out: the events `heard`, `missed` and `repeated`."""
        self.tell("tally")
        while not self.pipe.poll(1):
            assert self.process.is_alive(), "The audience has lost a stream"
        return self.pipe.recv()


def listen(port, pipe):
    tally, streams, last, deadline = Counter(), defaultdict(list), {}, None
    with Crowd() as crowd:
        while True:
            while pipe.poll():
                match pipe.recv():
                    case "seat", fight, after, count:
                        path = f"/battles/{fight}/stream/?after={after}"
                        streams[fight] += crowd.seat(port, path, count, lambda: Listener(fight, after))  # noqa: B023
                    case "leave", fight, number:
                        last[fight] = number
                    case ("tally",):
                        deadline = time.monotonic() + 60
            for key, chunk in crowd.chunks(0.02):
                hear(key.data, bytes(chunk), tally)
            for fight in list(last):
                behind = sum(max(0, last[fight] - key.data.heard) for key in streams[fight])
                if not behind or (deadline and time.monotonic() > deadline):
                    tally["missed"] += behind
                    for key in streams.pop(fight):
                        crowd.selector.unregister(key.fileobj).fileobj.close()
                    del last[fight]
            if deadline and not last:
                pipe.send(tally)
                deadline = None


def hear(listener, chunk, tally):
    numbers, listener.unread = take_events(listener.unread + chunk)
    for number in numbers:
        tally["heard"] += 1
        tally["missed"] += max(0, number - listener.heard - 1)
        tally["repeated"] += number <= listener.heard
        listener.heard = number
