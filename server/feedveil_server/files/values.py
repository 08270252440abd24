"""Makes the values of any format plain JSON, with ids as strings."""

import base64
import math
import re
from datetime import date, time
from functools import lru_cache

from feedveil_server.files.columns import words_of
from feedveil_server.files.records import Fields

MAX_NESTING = 100
UNDECODABLE = "it has bytes that are damaged or in another encoding; save the file as UTF-8"
_SURROGATE = re.compile("[\ud800-\udfff]")

# JavaScript, R and pandas all round whole numbers above this.
_LARGEST_EXACT = 2**53


class TooDeepError(ValueError):
    pass


def plain_fields(fields: Fields, depth: int = 0) -> Fields:
    return {well_formed(name): _plain(value, _is_id(name), depth) for name, value in fields.items()}


def well_formed(text: str) -> str:
    """Replaces half an emoji, as left by cutting a post short in JavaScript. No file could hold it as text."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def decoding_problem(text: str) -> str | None:
    """For text straight from a source, where a surrogate stands for a byte that could not be decoded."""
    if text.isascii() or not _SURROGATE.search(text):
        return None
    return UNDECODABLE


@lru_cache(maxsize=4096)
def _is_id(name: str) -> bool:
    return words_of(name)[-1:] in (["id"], ["ids"])


def _plain(value: object, is_id: bool, depth: int) -> object:
    if depth > MAX_NESTING:
        raise TooDeepError
    match value:
        case str():
            return well_formed(value)
        case None | bool():
            return value
        case int() | float():
            return _plain_number(value, is_id)
        case dict():
            return plain_fields(value, depth + 1)
        case list() | tuple():
            return [_plain(item, is_id, depth + 1) for item in value]
        case date() | time():
            return value.isoformat()
        case bytes():
            return base64.b64encode(value).decode()
    return str(value)


def _plain_number(number: float, is_id: bool) -> object:
    if isinstance(number, int):
        return str(number) if is_id or abs(number) > _LARGEST_EXACT else number
    if not math.isfinite(number):
        return None
    return str(int(number)) if is_id and number.is_integer() else number
