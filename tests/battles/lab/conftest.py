import pytest

from battles.lab import playing
from tests.sheets.factories import make_character


@pytest.fixture(autouse=True)
def one_core(monkeypatch):
    monkeypatch.setattr(playing, "spare_cores", lambda: 1)


@pytest.fixture
def goku(owner):
    return make_character(owner, "Goku", skills={"combat": "D", "mobility": "A"}, techniques=["kamehameha"])


@pytest.fixture
def raditz(db):
    return make_character(None, "Raditz", shared=True)
