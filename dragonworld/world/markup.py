"""Keeping users' text as text in other people's markup."""

import re

BREAK = "\u200b"  # a zero-width space: invisible, and no parser reads across it


def discord_text(text: str) -> str:
    """Escape Markdown, mentions, timestamps, emoji codes and links."""
    text = re.sub(r"[\\*_~`|\[\]<>]", r"\\\g<0>", text)
    text = re.sub(r"(?m)^([ \t]*)([#+-])", r"\1\\\2", text)
    text = re.sub(r"(?m)^([ \t]*\d+)\.(?= )", r"\1\\.", text)
    return re.sub(r"@|:(?=\S)", rf"\g<0>{BREAK}", text)


def bbcode_text(text: str) -> str:
    """Defuse anything that could open a tag. Forums share no escape, and `[noparse]` can be closed."""
    return text.replace("[", f"[{BREAK}")


def from_bbcode_text(text: str) -> str:
    return text.replace(f"[{BREAK}", "[")
