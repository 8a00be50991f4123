from sheets.services import custom_techniques
from techniques.services import queue
from techniques.texts import text_of


def make_text(name="Solar Lance", description="", **build):
    return text_of("dragon-world", name, description, build)


def submit(character, name="Solar Lance", technique=None, **build):
    """Submit a custom technique as the character's owner. Its `submitted` is the request."""
    text = make_text(name, **build)
    return custom_techniques.submit(character=character, by=character.owner, text=text, technique=technique)


def judge(submission, gm, verdict="approved", reason="", **terms):
    return queue.judge(submission=submission, by=gm, verdict=verdict, reason=reason, terms=terms)


def teach(character, gm, name="Solar Lance", **build):
    """Give a character an approved custom technique."""
    technique = submit(character, name, **build)
    judge(technique.submitted, gm)
    technique.refresh_from_db()
    return technique
