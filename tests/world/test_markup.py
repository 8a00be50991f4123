import re

import bbcode
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dragonworld.world.errors import Denied
from dragonworld.world.markup import BREAK, bbcode_text, discord_text
from dragonworld.world.services.outbox import read_thread, split

SIGNS = st.text("ab1 \n\\*_~`|[]()<>@#-:/.🔥")


@given(SIGNS)
def test_escaped_text_shows_as_typed_and_holds_no_markup(text):
    escaped = discord_text(text)
    assert re.sub(r"\\(.)", r"\1", escaped).replace("\u200b", "") == text
    assert not re.search(r"[*_~`|\[\]<>]|@\w|://|^ *[#-]", re.sub(r"\\.", "x", escaped), re.MULTILINE)


def test_users_text_opens_no_bbcode_tag():
    text = "[b]Big[/b] [URL=x]Bang[/url]"
    assert "<" not in bbcode.render_html(bbcode_text(text))
    assert bbcode_text(text).replace(f"[{BREAK}", "[") == text


@given(st.lists(st.tuples(SIGNS, st.integers(1, 900)), max_size=6))
def test_splitting_loses_nothing_and_every_part_fits(runs):
    text = "".join(run * times for run, times in runs)
    parts = list(split(text))
    assert "".join("".join(parts).split()) == "".join(text.split())
    assert all(0 < len(part.encode("utf-16-le")) <= 4000 for part in parts)


def test_a_post_is_split_at_line_ends():
    lines = [f"Line {number} of the turn." for number in range(300)]
    assert [line for part in split("\n".join(lines)) for line in part.split("\n")] == lines


def test_a_split_never_parts_a_sign_from_its_escape():
    assert [part[:2] for part in split("a" + discord_text("*" * 1500))] == ["a\\", "\\*"]


@pytest.mark.parametrize(
    "typed",
    ["{}", " <#{}> ", "https://discord.com/channels/1/{}", "https://ptb.discord.com/channels/1/{}/99"],
)
def test_a_thread_is_read_from_its_link_or_id(typed):
    assert read_thread(typed.format("9" * 18)) == "9" * 18


def test_a_threads_name_is_refused():
    with pytest.raises(Denied):
        read_thread("#goku-vs-vegeta")
