"""Cutting a pasted post into blocks of labelled fields, whether it is BBCode, Markdown or plain text."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

from dragonworld.world.markup import BREAK

NAME, DESCRIPTION = "name", "description"
WORDS = frozenset((NAME, DESCRIPTION))

TAG_NAMES = (
    "b|i|u|s|colou?r|size|font|cent(?:er|re)|left|right|justify|align|indent|quote|code|icode|url|email|user"
    "|list|hr|br|heading|h[1-6]|sub|sup|ispoiler|table|tr|td|th|div|box|plain|highlight|tabs?|slide|li|ul|ol"
)
OPTION = r"""(?:[= ](?:"[^"\n]{0,200}"|[^\[\]\n]{0,500}))?"""
TAG = re.compile(rf"\[/?(?:{TAG_NAMES}){OPTION}\]|\[\*\]|\[(img|media|attach)\b[^\[\]]*\][^\[]*\[/\1\]", re.I)
SPOILER = re.compile(rf"\[(/?)spoiler({OPTION})\]", re.I)
SPOILER_LINE = re.compile(r"spoiler(?: ?: ?(?P<title>.*))?", re.I)
END = "\f"  # stands for a closing spoiler; as a line end, it cannot come from the post itself
LABELLED = re.compile(
    rf"[\s{BREAK}>•·-]*+(?:\* )?(?P<bold>\*\*|__)?(?P<label>[^:：*]{{1,60}}?)\s?"
    r"(?(bold)(?:(?P=bold)\s?[:：]|[:：]\s?(?P=bold))|[:：])(?P<value>.*)"
)
# A label in bold starts a field even mid-line, where only its colon tells it from any other bold word.
BOLD_LABEL = re.compile(
    r"(?P<start>^)?\[b\](?P<label>[^:\[\n]{1,60}+)(?:: ?\[/b\]|\[/b\] ?:|(?(start)\[/b\](?: [-–—])?|(?!)))",
    re.I | re.M,
)
BULLET = re.compile(r"\s*[•·*+-]\s*(?=\w)")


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


def blocks(post: str, labels: Mapping[str, str]) -> list[Block]:
    """`labels` gives the field that each label, in lower case, stands for."""
    cutter = _Cutter()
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
    text = BOLD_LABEL.sub(bold_label, text)
    return TAG.sub("", SPOILER.sub(spoiler, text)).split("\n")


def _labelled(line: str, labels: Mapping[str, str]) -> tuple[str, str, bool] | None:
    if (found := LABELLED.match(line)) and (key := labels.get(label_key(found["label"]))):
        return key, found["value"].strip(), bool(found["bold"])
    return None


class _Cutter:
    """A block ends where a field comes round again or, once it has numbers, at a spoiler's edge."""

    def __init__(self) -> None:
        self.done: list[Block] = []
        self.begin()

    def begin(self) -> None:
        self.block = Block()
        self.lines: dict[str, list[str]] = {}
        self.open: str | None = None  # the field that the next line may continue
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
        text = re.sub(r"\\([^\w\s]|_)", r"\1", text) if self.markdown else text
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
        self.paragraph.append(key)
        self.markdown = self.markdown or markdown

    def go_on(self, line: str) -> None:
        self.after_gap = not line.strip()
        lines = self.lines.get(self.open or "")
        if lines is not None and self.open == DESCRIPTION:
            lines.append(line)
        elif not any(sign.isalnum() for sign in line):
            self.open = None if lines else self.open
        elif lines is not None and (not lines or BULLET.match(line)):
            lines.append(line[bullet.end() :] if (bullet := BULLET.match(line)) else line)
        else:
            self.open = None
            self.block.stray.append(line.strip())
