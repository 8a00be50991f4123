"""Shapes that several apps show. The rules store theirs as bare lists, so these give the parts names."""

from msgspec import Struct

from dragonworld.world.rest import Big


class Person(Struct):
    id: int
    username: str


class Term(Struct):
    """One labelled part of a number, with the faces if dice made it."""

    label: str
    value: Big
    sides: int
    faces: tuple[int, ...]


class Stat(Struct):
    label: str
    value: str
    terms: tuple[Term, ...]
    note: str


class Place(Struct):
    id: int
    name: str
    realm: str
    role: str
    description: str
    journey: int
    planet: str
