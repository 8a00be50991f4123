import threading
from contextlib import suppress

from tests.site import eventually
from tests.wire import open_stream, readable, take_events


class Spectator(threading.Thread):
    """Reconnects as a browser does, and keeps the number of every event that it is sent."""

    def __init__(self, site, fight):
        super().__init__(daemon=True)
        self.port, self.path = site.port, f"/battles/{fight}/stream/"
        self.numbers = []
        self.leaving = threading.Event()
        self.start()

    def run(self):
        while not self.leaving.wait(0.1):
            resume = {"Last-Event-ID": self.numbers[-1]} if self.numbers else {}
            with suppress(OSError), open_stream(self.port, self.path, resume) as stream:
                self.read(stream)

    def read(self, stream):
        unread = b""
        while not self.leaving.is_set():
            if readable(stream, 0.1):
                if not (chunk := stream.recv(2**16)):
                    return
                found, unread = take_events(unread + chunk)
                self.numbers += found

    def leave_after(self, number):
        eventually(lambda: number in self.numbers, 120)
        self.leaving.set()
        self.join()
