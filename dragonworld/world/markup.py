"""Keeping users' text as text in other people's markup."""

import re

BREAK = "\u200b"  # a zero-width space: invisible, and no parser reads across it

SIGN = re.compile(r"[\\*_~`|\[\]<>]")
BLOCK = re.compile(r"^[ \t]*(?:(?=[#+-])|\d+(?=\. ))", re.MULTILINE)  # up to the mark of a heading or list
CALL = re.compile(r"@|:(?=\S)")


def discord_text(text: str) -> str:
    """Escape Markdown, mentions, timestamps, emoji codes and links."""
    text = SIGN.sub(lambda found: f"\\{found[0]}", text)
    text = BLOCK.sub(lambda found: f"{found[0]}\\", text)
    return CALL.sub(lambda found: found[0] + BREAK, text)


def bbcode_text(text: str) -> str:
    """Defuse anything that could open a tag. Forums share no escape, and `[noparse]` can be closed."""
    return text.replace("[", f"[{BREAK}")
