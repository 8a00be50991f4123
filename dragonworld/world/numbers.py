"""Whole numbers of any size, as people type and read them."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

DIGITS = 80
LARGEST = 10**60  # the most that anyone may type, which leaves the columns room for years of gains

SCALES = {"thousand": 3, "million": 6, "billion": 9, "trillion": 12, "quadrillion": 15, "quintillion": 18}
SUFFIXES = SCALES | {"k": 3, "m": 6, "mil": 6, "b": 9, "bn": 9, "bil": 9, "t": 12}
SUPERSCRIPTS = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
# One separator throughout, in threes or in the Indian way. A lone dot, as in 1.000, could be a fraction.
GROUPED = re.compile(r"\d+|\d{1,3}([, _'’.])(?:\d{2}\1)*\d{3}(?:\1\d{3})*")
SCALED = re.compile(
    r"(?P<lead>\d+(?:\.\d+)?) ?(?:(?:e\+?|[x×*] ?10 ?(?:\^|\*\*) ?)(?P<power>\d{1,3})|(?P<suffix>[a-z]+))"
)
POWER = re.compile(r"(\d{1,3}) ?(?:\^|\*\*) ?(\d{1,3})")


def read_whole(typed: str) -> int:
    """Read `40,000,000,000`, `40 000`, `10^30`, `4e10` or `40 billion`. Raises `ValueError`."""
    if len(typed) > 3 * DIGITS:
        raise ValueError("That number is too long.")
    text = unicodedata.normalize("NFKC", SUPERSCRIPTS.sub(r"^\g<0>", typed)).lower()
    text = " ".join(text.split())
    sign = -1 if text.startswith(("-", "−")) else 1
    text = re.sub(r"^[-−+] ?", "", text)
    if GROUPED.fullmatch(text):
        if text.count(".") == 1:
            raise ValueError(
                f"“{text}” could be a fraction. Write {text.replace('.', ',')} if you mean that."
            )
        return sign * int(re.sub(r"\D", "", text))
    if power := POWER.fullmatch(text):
        return sign * int(int(power[1]) ** int(power[2]))
    if (scaled := SCALED.fullmatch(text)) and (scaled["power"] or scaled["suffix"] in SUFFIXES):
        value = Fraction(scaled["lead"]) * 10 ** int(scaled["power"] or SUFFIXES[scaled["suffix"]])
        if value.denominator == 1:
            return sign * int(value)
    raise ValueError("Enter a whole number, such as 9001, 40,000,000,000 or 10^30.")


def short(number: int) -> str:
    """A number that fits on a card: `9,001`, `40 billion`, `1.23 × 10^30`. Cut, never rounded up."""
    if abs(number) < 10**7:
        return f"{number:,}"
    digits = str(abs(number))
    power = len(digits) - 1
    scale = next((name for name, size in SCALES.items() if size <= power < size + 3), None)
    lead = Decimal(digits[:3]).scaleb(power % 3 - 2 if scale else -2).normalize()
    return f"{'-' if number < 0 else ''}{lead:f} {scale or f'× 10^{power}'}"
