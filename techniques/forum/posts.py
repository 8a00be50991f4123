"""Cutting a pasted post into blocks of labelled fields, whether it is BBCode, Markdown or plain text."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache

from dragonworld.world.markup import BREAK

NAME, DESCRIPTION = "name", "description"
WORDS = frozenset((NAME, DESCRIPTION))
Belongs = Callable[[str, str], bool]  # whether a line with no label says more of the field before it

TAG_NAMES = (
    "i|u|s|colou?r|size|font|cent(?:er|re)|left|right|justify|align|indent|quote|code|icode|url|email|user"
    "|list|hr|br|heading|h[1-6]|sub|sup|ispoiler|table|tr|td|th|div|box|plain|highlight|tabs?|slide|li|ul|ol"
)
OPTION = r"""(?:[= ](?:"[^"\n]{0,200}"|[^\[\]\n]{0,500}))?"""
TAG = re.compile(rf"\[/?(?:{TAG_NAMES}){OPTION}\]|\[(img|media|attach)\b[^\[\]]*\][^\[]*\[/\1\]", re.I)
BOLD = re.compile(r"\[/?b\]", re.I)
SPOILER = re.compile(rf"\[(/?)spoiler({OPTION})\]", re.I)
SPOILER_LINE = re.compile(r"spoiler(?: ?: ?(?P<title>.*))?", re.I)
END = "\f"  # stands for a closing spoiler; as a line end, it cannot come from the post itself
# Tags that lay text out leave the break that they would have shown as.
LAYOUT = (
    (re.compile(r"\[br\]\n?|\n?\[tr\]", re.I), "\n"),
    (re.compile(r"\n?\[(?:\*|li)\] ?", re.I), "\n• "),
    (re.compile(r"\[/t[dh]\]", re.I), "\t"),
)
ORNAMENT = r"""(?:[^\w"'“‘(\[|]|_|\|\|)*+"""  # bullets, stars and Markdown, but no opening quote
LABELLED = re.compile(
    rf"(?P<lead>{ORNAMENT}(?:\d{{1,3}}[.)]{ORNAMENT})?)(?P<label>[^:：*_`\t]{{1,60}}?) ?"
    r"(?:[*_`]*+(?:\s?[:：]|\s[-–—](?![^\s*_])|\t)|(?:\*\*|__)[*_]*+(?!\S))(?P<value>.*)"
)
MARKDOWN = re.compile(r"\\([^\w\s]|_)|\*++(?=\S)|(?<=\S)\*+|__+|\|\||`")  # an escaped sign, or emphasis
# A label in bold starts a field even mid-line, where only its colon tells it from any other bold word.
BOLD_LABEL = re.compile(
    r"(?P<start>^)?\[b\](?P<label>[^:\[\n]{1,60}+)(?:: ?\[/b\]|\[/b\] ?:|(?(start)\[/b\](?: [-–—])?|(?!)))",
    re.I | re.M,
)
BULLET = re.compile(r"\s*[•·*+-]\s*(?=\w)")
BARS = "|;/•·"  # between fields that share a line
CROWDED = 4  # A line that names this many fields is no prose: it has lost its line ends.


@dataclass
class Block:
    """The fields of what looks like one technique."""

    title: str = ""  # of the spoiler around it
    fields: dict[str, str] = field(default_factory=dict)
    stray: list[str] = field(default_factory=list)  # lines that belong to no field

    @property
    def has_numbers(self) -> bool:
        return bool(self.fields.keys() - WORDS)


def label_key(label: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split())


def is_structure(line: str, labels: Mapping[str, str]) -> bool:
    """Whether this line of a description would be read as something else."""
    return bool(SPOILER_LINE.fullmatch(line.strip()) or _labelled(line, labels))


def blocks(post: str, labels: Mapping[str, str], belongs: Belongs) -> list[Block]:
    """`labels` gives the field that each label, in lower case, stands for."""
    cutter = _Cutter(belongs)
    for line in _lines(post, labels):
        if line == END:
            cutter.close_spoiler()
        elif spoiler := SPOILER_LINE.fullmatch(line.strip()):
            cutter.open_spoiler((spoiler["title"] or "").strip())
        elif labelled := _labelled(line, labels):
            cutter.start_field(*labelled)
        else:
            cutter.go_on(line)
    return cutter.finish()


def _lines(post: str, labels: Mapping[str, str]) -> list[str]:
    def bold_label(match: re.Match[str]) -> str:
        return f"\n{match['label']}: " if label_key(match["label"]) in labels else match[0]

    def spoiler(match: re.Match[str]) -> str:
        title = match[2][1:].strip().strip("\"'“”")
        return f"\n{END}\n" if match[1] else f"\nSpoiler: {title}\n"

    text = "\n".join(post.replace("\ufeff", "").splitlines())
    for tag, shown in LAYOUT:
        text = tag.sub(shown, text)
    text = BOLD_LABEL.sub(bold_label, TAG.sub("", SPOILER.sub(spoiler, text)))
    return [*_parted(line, labels) for line in BOLD.sub("", text).split("\n")]


@cache
def label_within(labels: tuple[str, ...]) -> re.Pattern[str]:
    """Any of these labels, anywhere in a line, up to its colon."""
    longest_first = "|".join(map(re.escape, sorted(labels, key=len, reverse=True)))
    return re.compile(rf"(?<![\w*`])[*_`]{{0,4}}+({longest_first})[*_`]{{0,4}}+ ?(?=[:：])", re.I)


def _parted(line: str, labels: Mapping[str, str]) -> list[str]:
    """The fields of a line that starts with one and holds more."""
    if not (first := _labelled(line, labels)):
        return [line]
    found = list(label_within(tuple(labels)).finditer(line))
    crowded = len({labels.get(label_key(label[1])) for label in found}) >= CROWDED
    parts, start = [], 0
    for label in found[1:]:
        barred = line[max(0, label.start() - 3) : label.start()].rstrip().endswith(tuple(BARS))
        if crowded or (barred and first[0] != DESCRIPTION):
            parts.append(line[start : label.start()].rstrip(f"{BARS}, \t"))
            start = label.start()
    return [*parts, line[start:]]


def _labelled(line: str, labels: Mapping[str, str]) -> tuple[str, str, bool] | None:
    if (found := LABELLED.match(line)) and (key := labels.get(label_key(found["label"]))):
        markdown = found["lead"].endswith(("*", "_", "`", "|"))
        return key, found["value"].lstrip("*_`" * markdown).strip(), markdown
    return None


class _Cutter:
    """A block ends where a field comes round again or, once it has numbers, at a spoiler's edge."""

    def __init__(self, belongs: Belongs) -> None:
        self.belongs = belongs
        self.done: list[Block] = []
        self.begin()

    def begin(self) -> None:
        self.block = Block()
        self.lines: dict[str, list[str]] = {}
        self.open: str | None = None  # the field that the next line may continue
        self.last = ""  # the field before the next line, even across empty ones
        self.paragraph: list[str] = []  # the fields begun since the last empty line
        self.markdown = self.after_gap = False

    def end(self) -> None:
        self.block.fields = {key: self.plain("\n".join(lines)) for key, lines in self.lines.items()}
        self.block.title = self.plain(self.block.title)
        if self.lines or self.block.stray:
            self.done.append(self.block)
        self.begin()

    def finish(self) -> list[Block]:
        self.end()
        return self.done

    def plain(self, text: str) -> str:
        text = MARKDOWN.sub(r"\1", text) if self.markdown else text
        return text.replace(BREAK, "").strip()

    def open_spoiler(self, title: str) -> None:
        if self.lines.keys() - WORDS or self.block.stray or not self.lines:
            self.end()
        self.block.title = self.block.title or title

    def close_spoiler(self) -> None:
        if self.lines.keys() - WORDS or self.open != DESCRIPTION:
            self.end()

    def start_field(self, key: str, value: str, markdown: bool) -> None:
        if self.after_gap:
            self.paragraph = []
        if key in self.lines:
            # A name or description that opens this paragraph belongs with the numbers that follow it.
            ahead = self.paragraph if key not in WORDS and WORDS.issuperset(self.paragraph) else []
            carried = {word: self.lines.pop(word) for word in ahead}
            self.end()
            self.lines = carried
        elif self.block.stray and not self.lines and not self.block.title:
            self.end()
        self.lines[key], self.open, self.after_gap = [value] if value else [], key, False
        self.last = key
        self.paragraph.append(key)
        self.markdown = self.markdown or markdown

    def go_on(self, line: str) -> None:
        self.after_gap = not line.strip()
        lines = self.lines.get(self.open or "")
        if lines is not None and self.open == DESCRIPTION:
            lines.append(line)
        elif not any(sign.isalnum() for sign in line):
            self.open = None if lines else self.open
        elif lines is not None and (not lines or BULLET.match(line) or lines[-1].rstrip().endswith(",")):
            lines.append(line[bullet.end() :] if (bullet := BULLET.match(line)) else line)
        elif self.belongs(self.last, line):
            self.lines[self.last].append(line)
        else:
            self.open, self.last = None, ""
            self.block.stray.append(line.strip())
