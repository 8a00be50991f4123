"""People who play through the fight page's own requests, on a real server."""

import html
import re
from dataclasses import dataclass
from random import Random

from tests.wire import Reply

ENDING = re.compile("flee|concede|yield|surrender")


@dataclass
class Screen:
    number: int
    live: bool
    options: list[str]

    @classmethod
    def of(cls, reply):
        assert reply.status in (200, 409), f"{reply.status}: {reply.text[:500]}"
        number, status = re.search(r'data-number="(\d+)" data-status="(\w+)"', reply.text).groups()
        options = map(html.unescape, re.findall(r'name="option" value="([^"]+)"', reply.text))
        return cls(int(number), status == "live", [key for key in options if not ENDING.search(key)])


@dataclass
class Move:
    seen: int
    option: str
    reply: Reply


class Table:
    """One fight, with a browser for each player. They click at random."""

    def __init__(self, fight, browsers):
        self.fight = fight
        self.browsers = browsers
        self.random = Random(fight)
        self.number = 0
        self.screen = None  # That of browsers[0], if it is known to be current.
        self.over = False

    def look(self):
        """Find whose move it is, as each player's page does when the stream has news."""
        for _ in self.browsers:
            self.browsers.append(self.browsers.pop(0))
            path = f"/battles/{self.fight}/" + (f"stage/?seen={self.number}" if self.number else "")
            screen = Screen.of(checked(self.browsers[0].get(path, htmx=bool(self.number))))
            self.number, self.over = screen.number, not screen.live
            if screen.options or self.over:
                return screen
        raise AssertionError(f"Nobody can move in fight {self.fight}")

    def move(self):
        """Send one move that the site accepts. Returns None once the fight is over."""
        for _ in range(100):
            screen = self.screen if self.screen and self.screen.options else self.look()
            self.screen = None
            if self.over:
                return None
            option = self.random.choice(screen.options)
            data = {"seen": screen.number, "option": option}
            reply = checked(self.browsers[0].post(f"/battles/{self.fight}/move/", data, htmx=True))
            self.screen = screen if reply.status == 422 else Screen.of(reply)  # 422: it wanted an answer.
            self.number = self.screen.number
            if reply.status == 200:
                return Move(screen.number, option, reply)
        raise AssertionError(f"No move is accepted in fight {self.fight}")


class Outage(ConnectionError):
    """The server answered that it could not."""


def checked(reply):
    if reply.status >= 500:
        raise Outage(reply.status)
    return reply
