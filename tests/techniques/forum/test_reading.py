import re

import bbcode
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dragonworld.rules.dragon_world.custom import MENUS
from dragonworld.rules.games import games
from dragonworld.world.errors import Denied
from techniques.forum.reading import LONGEST_POST, read_post
from techniques.forum.writing import BBCODE, DIALECTS
from techniques.texts import text_of
from tests.techniques.factories import make_text

POST = """[SPOILER="Solar Lance"]
[B]Name:[/B] Solar Lance
[B]Description:[/B] A spear of light.

It hums, and [REDACTED] follows.
[B]Type:[/B] Offense, Signature, Single
[B]Action:[/B] Standard
[B]Damage:[/B] 2d8+4
[B]Effects:[/b] Piercing, Stunning
[B]Cost:[/B] 15 Ki
[/SPOILER]"""
LANCE = ("Solar Lance", "A spear of light.\n\nIt hums, and [REDACTED] follows.")


def untagged(post):
    return re.sub(r"\[/?(B|b|SPOILER[^\]]*)\]", "", post)


def one(**fields):
    lines = {
        "Name": "Blast",
        "Type": "Signature, Single",
        "Damage": "2d8+4",
        "Effects": "None",
        "Cost": "15 Ki",
    }
    post = "\n".join(f"{label}: {value}" for label, value in (lines | fields).items() if value is not None)
    (pasted,) = read_post(post).techniques
    return pasted


def said(pasted, level):
    return " ".join(finding.text for finding in pasted.findings if finding.level == level)


@pytest.mark.parametrize(
    "untidy",
    [
        lambda post: post,
        untagged,
        lambda post: "Spoiler: Solar Lance\n" + untagged(post),
        lambda post: "\ufeff" + post.replace("\n", "\r\n"),
        lambda post: post.replace("[B]", "[b]").replace("SPOILER", "spoiler"),
        lambda post: post.replace(":[/B]", "[/B]:"),
        lambda post: post.replace(":[/B]", "[/B] -"),
        lambda post: post.replace("[/B]", ""),
        lambda post: post.replace("[B]", "[COLOR=rgb(1, 2, 3)][SIZE=5][B]").replace(
            "[/B]", "[/B][/SIZE][/COLOR]"
        ),
        lambda post: post.replace("\n[B]", "\n\n\n  [B]"),
        lambda post: post.replace("\n[B]", " [B]"),
        lambda post: post.replace("[/B] ", "[/B]\n"),
        lambda post: post.replace("[/B] ", "[/B]\u00a0"),
        lambda post: post.replace("[/SPOILER]", ""),
        lambda post: re.sub(r"\[/?[Bb]\]", "**", post),
        lambda post: re.sub(r"\w+:", lambda label: label[0].upper().replace(":", "："), post),
        lambda post: post.replace("[B]Name:[/B] Solar Lance\n", "").replace(
            "15 Ki", "15 Ki\nName: Solar Lance"
        ),
        lambda post: post.replace("\n[B]", "[br]"),
        lambda post: post.replace("[B]", "[*]").replace("\n[*]", "[*]"),
        lambda post: post.replace("[B]", "[B][U]").replace(":[/B]", "[/U][/B]"),
        lambda post: "[CENTER][IMG]https://example.com/a.png[/IMG][/CENTER]\n-----\n" + post,
    ],
)
def test_an_untidy_post_reads_as_a_tidy_one(untidy):
    post = read_post(untidy(POST))
    (pasted,) = post.techniques
    assert pasted.text == make_text(*LANCE, main="piercing", status="stunning")
    assert (pasted.findings, post.skipped) == ([], [])


@pytest.mark.parametrize(
    "line",
    [
        *("{} - {}", "{} – {}", "{}\t{}", "★ {}: {}", "1. {}: {}", "### {}: {}", "[b]{} -[/b] {}"),
        *("*{}:* {}", "_{}:_ {}", "***{}:*** {}", "__**{}:**__ {}", "**__{}__**: {}", "`{}:` {}"),
        *("**{}** {}", "**{}** - {}", "**{}: {}**", "**{}:** **{}**", "**{}:**\n{}", "||**{}:** {}||"),
        "[tr][td]{}[/td][td]{}[/td][/tr]",
    ],
)
def test_a_label_is_known_however_it_is_set_off(line):
    fields = {"Name": "Blast", "Type": "Signature, Single", "Damage": "2d8+4", "Effects": "None", "Cost": 15}
    post = read_post("\n".join(line.format(*field) for field in fields.items()))
    assert (post.techniques, post.skipped) == ([one()], [])


@pytest.mark.parametrize("between", [" ", ", ", " | ", "; ", " • ", " / ", "\t"])
@pytest.mark.parametrize("field", ["{}: {}", "**{}:** {}", "__{}__: {}"])
def test_fields_may_share_a_line(field, between):
    fields = {"Name": "Blast", "Description": "It burns.", "Type": "Signature, Single", "Damage": "2d8+4"}
    fields |= {"Main Effect": "None", "Ki Cost": "15"}
    post = read_post(between.join(field.format(*each) for each in [*fields.items()] * 2))
    assert (post.techniques, post.skipped) == ([one(Description="It burns.")] * 2, [])


def test_a_bar_parts_even_two_fields():
    post = read_post("Name: Blast | Type: Signature / Single\nEffects: None\nDamage: 2d8+4 | Cost: 15 Ki")
    assert (post.techniques, post.skipped) == ([one()], [])


def test_prose_that_names_a_field_or_two_stays_in_the_description():
    prose = "The damage: terrible; cost: your pride."
    assert one(Description=prose).text.description == prose


def test_prose_that_starts_with_a_labels_word_stays_in_the_description():
    prose = 'It burns.\nAction-packed, too.\n"Name: Blast!" he cries.\n*Damage* follows.'
    assert one(Description=prose).text.description == prose


def test_a_title_after_the_effects_is_no_effect():
    post = read_post("Name: Blast\nType: Signature, Single\nEffects: Homing\n\nStunning Fang")
    assert (post.techniques[0].text.build["status"], post.skipped) == ("none", ["Stunning Fang"])


def test_a_type_goes_on_after_a_comma_at_the_end_of_a_line():
    assert one(Type="Offense, Signature,\nArea").text.build["targeting"] == "area"


def test_words_after_an_effect_and_a_colon_explain_it():
    words = "Piercing: Cuts through armour, e.g. shields. Twice, at most. Ignores DR. Very, very sharp."
    assert one(Effects=words).correct
    assert one(Effects=f"{words} Stunnning.").doubtful


def test_a_percentage_in_an_explanation_is_no_status_chance():
    assert one(Effects="Piercing - Ignores 50% of DR. Stunning - 30% chance").correct
    assert "40%" in said(one(Effects="Piercing, stun on 40% of hits"), "differs")


@pytest.mark.parametrize(
    ("effects", "main", "status"),
    [
        ("Piercing,\nStunning", "piercing", "stunning"),
        ("\nPiercing\n\nStunning: 30% chance to stun", "piercing", "stunning"),
        ("Homing\n30% chance to Bleed", "homing", "bleeding"),
        ("[list]\n[*]Homing\n[*]Bleeding\n[/list]", "homing", "bleeding"),
        ("Pierces, stuns", "piercing", "stunning"),
        ("piercing + stun (30%)", "piercing", "stunning"),
        ("Piercing Main Effect. Stunning Status Effect.", "piercing", "stunning"),
        ("Main: Homing / Status: 30% chance to inflict Bleed on-hit", "homing", "bleeding"),
        ("\n• Draining\n• Paralyse", "draining", "paralyzing"),
        ("SEVER & pierce", "piercing", "severing"),
        ("Main (Homing), no status", "homing", "none"),
        ("None", "none", "none"),
        ("N/A", "none", "none"),
        ("-", "none", "none"),
    ],
)
def test_effects_are_typed_freely(effects, main, status):
    pasted = one(Effects=effects)
    assert (pasted.text.build["main"], pasted.text.build["status"], pasted.findings) == (main, status, [])


def test_an_effects_explanation_is_not_another_effect():
    pasted = one(Effects="Extra Damaging (+1 damage die)", Damage="3d8+4")
    assert pasted.text == make_text("Blast", status="extra-damaging")
    assert pasted.correct


@pytest.mark.parametrize(
    "effects", ["Peircing", "no stun", "Burning", "Piercing, Burning", "Piercing but also a stun"]
)
def test_an_effect_that_cannot_be_read_is_reported_and_not_guessed(effects):
    pasted = one(Effects=effects)
    assert pasted.doubtful
    assert pasted.text.build["status"] == "none"


def test_a_misspelt_effect_gets_a_suggestion():
    assert "Did you mean Piercing?" in said(one(Effects="Peircing"), "unread")


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"Damage": "3d8+4"}, "Damage is posted as “3d8+4”, but the rules give 2d8+4."),
        ({"Type": "Signature, Area"}, "Cost is posted as “15 Ki”, but the rules give 30 Ki."),
        ({"Effects": "Overwhelming", "Damage": "7d8+4"}, "but the rules give 15 Ki and 40 HP."),
        ({"Effects": "Stunning (40%)"}, "posted as 40%, but the rules give 30%."),
        ({"Action": "Extra"}, "one Standard Action"),
    ],
)
def test_posted_numbers_that_disagree_are_shown(fields, words):
    pasted = one(**fields)
    assert words in said(pasted, "differs")
    assert pasted.text


@pytest.mark.parametrize(
    "fields",
    [
        {"Damage": "2D8 + 4 Damage", "Cost": "15"},
        {"Effects": "Slashing", "Damage": "2d8+4 (+1d4 Slashing)", "Cost": "15ki"},
        {"Effects": "Overwhelming", "Damage": "7d8+4", "Cost": "40 HP, 15 Ki"},
        {"Effects": "Overwhelming", "Damage": "7d8+4", "Cost": "Ki: 15 HP: 40"},
        {
            "Type": "offensive / sig / multi-target",
            "Damage": "d8+4",
            "Cost": "30 Ki (+10 Ki per extra target)",
        },
        {
            "Type": "Finisher (AoE)",
            "Effects": "Sacrificing",
            "Damage": "2d12+10 + HP and Ki",
            "Cost": "My life",
        },
    ],
)
def test_right_numbers_agree_however_they_are_written(fields):
    assert one(**fields).findings == []


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"Effects": "Piercing, Homing"}, "only one Main Effect"),
        ({"Effects": "Extra Damaging, Bleeding"}, "only one Status"),
        ({"Effects": "Sacrificing"}, "Only a Finisher"),
        ({"Type": "Offense, Signature/Finisher, Single"}, "Signature and Finisher. Keep one."),
        ({"Type": None, "Damage": None}, "must say Signature or Finisher"),
        ({"Name": None}, "no Name line"),
        ({"Name": "x" * 61}, "at most 60 characters"),
        ({"Effects": "stun " * 500}, "over 2,000 characters"),
    ],
)
def test_what_cannot_be_a_technique_says_why(fields, words):
    pasted = one(**fields)
    assert pasted.text is None
    assert words in said(pasted, "error")


def test_whatever_is_filled_in_is_noted():
    pasted = one(Type=None, Damage="2d12+10", Effects=None, Cost=None)
    assert pasted.text == make_text("Blast", core="finisher")
    assert all(words in said(pasted, "note") for words in ("Finisher", "Single", "no Effects", "No Cost"))


def test_a_whole_sheet_gives_its_techniques_and_lists_the_rest():
    sheet = f"""[B]Name:[/B] Kakarot
[B]Race:[/B] Saiyan
[SPOILER=Techniques]
[LIST][*]ki sense
[*]Predator’s Eye[/LIST]
[SPOILER]Name: Ki Shield
Type: Defense
Action: Reaction
Cost: 10 Ki[/SPOILER]
{POST}
[SPOILER="Last Light"]Cost: 20 Ki
Type: Finisher[/SPOILER]
[/SPOILER]"""
    post = read_post(sheet)
    found = [pasted.premade or pasted.text.name for pasted in post.techniques]
    assert found == ["ki-sense", "predators-eye", "ki-shield", "Solar Lance", "Last Light"]
    assert "the rules give 15 Ki" in said(post.techniques[2], "differs")
    assert post.skipped == ["Name: Kakarot", "Race: Saiyan"]


def test_techniques_without_spoilers_end_where_a_field_comes_round_again():
    second = "Description: Bright.\nName: Flare\nType: Finisher, Area"
    found = read_post(f"{untagged(POST)}\n\n{second}").techniques
    assert [(p.text.name, p.text.description) for p in found] == [LANCE, ("Flare", "Bright.")]


def test_a_name_starts_the_next_technique_even_if_the_last_had_none():
    nameless, named = read_post("Type: Signature\nCost: 15 Ki\n\nName: Flare\nType: Finisher").techniques
    assert (nameless.text, named.text.name) == (None, "Flare")


@pytest.mark.parametrize(
    ("post", "words"), [("x" * (LONGEST_POST + 1), "characters"), (POST * 101, "techniques")], ids="ab"
)
def test_too_much_is_refused(post, words):
    with pytest.raises(Denied, match=words):
        read_post(post)


TRICKY = [
    *(
        "\n",
        "\n\n",
        " ",
        "\\",
        "*",
        "**",
        "_",
        ":",
        "@everyone",
        '"',
        "]",
        "[",
        "# ",
        "1. ",
        "- ",
        "> ",
        "悟空",
        "🐉",
    ),
    *(
        "[B]",
        "[/b]",
        "[B]Cost:[/B]",
        "[/SPOILER]",
        "[spoiler=x]",
        "[*]",
        "[img]",
        "[/img]",
        "Spoiler",
        "Spoiler: x",
    ),
    *("Name - ", "Cost\t", "__Type__ ", "||", "★", "[br]", "[tr]"),
    *("Name: ", "Cost: 0 Ki", "**Type:** Finisher", "Effects：", "Kamehameha", "Guard", "http://a.b/c"),
    *(" | Cost: 1", "; **Name:** ", "Type: a Damage: b Cost: c Name: d"),
]
words = st.lists(st.sampled_from(TRICKY) | st.text(max_size=3), max_size=8).map("".join)


@settings(max_examples=400)
@given(st.sampled_from(list(games().values())), st.lists(st.tuples(words, words), max_size=3), st.randoms())
def test_an_export_imports_back_unchanged(game, written, random):
    texts = []
    for name, description in written:
        try:
            texts.append(
                text_of(game.key, name, description, {a.name: a.sample(random) for a in game.technique_asks})
            )
        except Denied:
            continue
    for dialect in DIALECTS:
        post = read_post("\n\n".join(map(dialect.technique, texts)), game.key)
        assert [pasted.text for pasted in post.techniques] == texts
        assert all(pasted.correct for pasted in post.techniques)
        assert post.skipped == []


@pytest.mark.parametrize("main", MENUS["main"])
def test_every_build_exports_numbers_that_agree(main):
    for targeting in MENUS["targeting"]:
        for status in MENUS["status"]:
            text = make_text(core="finisher", targeting=targeting, main=main, status=status)
            (pasted,) = read_post(BBCODE.technique(text)).techniques
            assert (pasted.text, pasted.findings) == (text, [])


def test_a_players_words_open_no_tag_on_the_forum():
    exported = BBCODE.technique(make_text('"][url=x]y[/url]', "[/SPOILER][i]z[/i]"))
    parser = bbcode.Parser()
    parser.add_simple_formatter("spoiler", "%(value)s")
    tags = [name for kind, name, _, _ in parser.tokenize(exported) if name]
    assert (set(tags), tags.count("spoiler")) == ({"b", "spoiler"}, 2)


SCRAPS = [
    *TRICKY,
    *POST.split("\n"),
    "Type:",
    "Damage:",
    "Effects:",
    "2d8",
    "+",
    "(",
    ")",
    "30%",
    "9" * 5000,
    "\0",
    "²",
]


@settings(max_examples=400)
@given(st.sampled_from(list(games())), st.lists(st.sampled_from(SCRAPS), max_size=30).map("".join))
def test_any_paste_gives_legal_techniques_or_says_why_not(game, post):
    for pasted in read_post(post, game).techniques:
        assert pasted.premade or pasted.has("error") or pasted.text.stats


def test_the_books_techniques_are_read_from_a_numbered_list():
    post = read_post("1. Afterimage\n2) Solar Flare\n- ki sense\n3. Punching")
    assert [pasted.premade for pasted in post.techniques] == ["afterimage", "solar-flare", "ki-sense"]
    assert post.skipped == ["3. Punching"]


def test_a_famous_name_does_not_hide_a_misspelt_effect():
    (pasted,) = read_post("Name: Spirit Bomb\nType: Finisher (AoE)\nEffects: peircing").techniques
    assert (pasted.premade, pasted.doubtful) == ("", True)
    assert "Did you mean Piercing?" in said(pasted, "unread")


def test_numbers_posted_with_one_of_the_books_techniques_are_not_dropped_silently():
    (pasted,) = read_post("Name: Ki Shield\nType: Defense\nEffects: Gives Temp HP for a turn").techniques
    assert (pasted.premade, "only the Cost is checked" in said(pasted, "note")) == ("ki-shield", True)
