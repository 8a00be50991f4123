"""NPCs that a new world can start with. They are our own inventions, and say so."""

from typing import Any

from dragonworld.world.models import User
from sheets.models import Character
from sheets.services import sheet_files


def _own(name: str, description: str, core: str, main: str, status: str) -> dict[str, Any]:
    build = {"core": core, "targeting": "single", "main": main, "status": status}
    return {"name": name, "description": description, "build": build}


def _skills(letters: str) -> dict[str, str]:
    return dict(
        zip(("combat", "mobility", "ki_control", "constitution", "intelligence"), letters, strict=True)
    )


SAMPLES = [
    {
        "name": "Tamarind",
        "race": "Human",
        "alignment": "good",
        "story": "A dojo's last student, who will spar with anyone who climbs its nine hundred steps.",
        "power_level": 1000,
        "skills": _skills("CCCCC"),
        "techniques": [
            "ki-shield",
            "afterimage",
            "flight",
            _own(
                "Temple Bell",
                "A palm strike that sets the skull ringing.",
                "signature",
                "damaging",
                "stunning",
            ),
            _own("Ninth Step", "A rising column of white Ki.", "finisher", "damaging", "extra-damaging"),
        ],
    },
    {
        "name": "Kohlra",
        "race": "Saiyan",
        "alignment": "evil",
        "story": "A stranded raider who means to take the next ship that lands, and its crew's Zeni too.",
        "power_level": 1600,
        "skills": _skills("SDCBF"),
        "belongings": [{"name": "Saiyan Tail"}, {"name": "Oozaru"}],
        "techniques": [
            "dragon-rush",
            "flight",
            _own(
                "Ember Lance",
                "A thin red beam that bores through guards.",
                "signature",
                "piercing",
                "bleeding",
            ),
            _own("Scorched Earth", "Both fists, and then the fire.", "finisher", "damaging", "crippling"),
        ],
    },
    {
        "name": "Old Whelk",
        "race": "Namekian",
        "alignment": "neutral",
        "story": "A hermit of the salt flats. He wins by outlasting your Ki.",
        "power_level": 1200,
        "skills": _skills("DBAAE"),
        "techniques": [
            "regeneration",
            "ki-shield",
            "kiai",
            _own(
                "Ebb Tide",
                "A grey wave that drags Ki out with it.",
                "signature",
                "draining",
                "extra-damaging",
            ),
        ],
    },
    {
        "name": "Scrap Drone",
        "race": "Android",
        "alignment": "evil",
        "story": "They come off the line in dozens. Make as many as the scene needs.",
        "power_level": 600,
        "skills": {"combat": "E", "mobility": "F"},
        "belongings": [{"name": "Energy Blaster"}],
    },
]
TEMPLATES = {"Scrap Drone"}


def add(gm: User) -> None:
    for sample in SAMPLES:
        data = {
            "format": sheet_files.FORMAT,
            "version": sheet_files.VERSION,
            "game": "dragon-world",
            **sample,
        }
        npc, _ = sheet_files.import_sheet(data=data, by=gm, npc=True)
        Character.objects.filter(pk=npc.pk).update(
            is_sample=True, shared=True, is_template=npc.name in TEMPLATES
        )
