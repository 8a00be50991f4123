"""Values in a query string or a post that no form reads. Whatever is unfit counts as not sent."""

from django.http import QueryDict


def number_in(data: QueryDict, name: str, default: int = 0) -> int:
    return whole(str(data.get(name, "")), default)


def whole(text: str, default: int = 0) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else default


def words_in(data: QueryDict, name: str = "q") -> str:
    """Words to search for, in a form that Postgres takes."""
    return " ".join(str(data.get(name, "")).replace("\0", "").split())[:100]
