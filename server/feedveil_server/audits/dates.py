"""Reads the dates of a table's time column, however they are spelled."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from dateutil import parser

from feedveil import FeedveilError
from feedveil_server.audits.recording import LAST_TIME
from feedveil_server.files.columns import is_number
from feedveil_server.files.platforms.cleaning import to_time

# A number is seconds since 1970, or milliseconds, if it would fall after 1973.
_FIRST_SECONDS = 1e8
_FIRST_MILLISECONDS = 1e11
# Or a spreadsheet's count of days, if that would fall in the years 1990 to 2099.
_FIRST_SERIAL, _LAST_SERIAL = 32_874, 73_051
_SERIAL_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_NO_YEAR = datetime(1, 1, 1)


class DateReader:
    """03/04/2026 is read in the order that the column's other dates show."""

    def __init__(self, column: Callable[[], Iterable[object]], day_first: bool | None) -> None:
        self._column = column
        self._day_first = day_first

    def milliseconds(self, value: object) -> int | None:
        """None for anything that is not a date. A time without a zone is taken as UTC."""
        text = str(value or "").strip()
        if not text:
            return None
        moment = _from_number(text) if is_number(text) and text.count(".") < 2 else to_time(text) or self._spelled(text)
        time = round(moment.timestamp() * 1000) if moment else -1
        return time if 0 <= time <= LAST_TIME else None

    def _spelled(self, text: str) -> datetime | None:
        if self._day_first is None and _parse(text, day_first=True) != _parse(text, day_first=False):
            self._day_first = self._order(text)
        return _parse(text, day_first=bool(self._day_first))

    def _order(self, example: str) -> bool:
        for value in self._column():
            first, second, *_ = [*str(value).strip().replace(".", "/").replace("-", "/").split("/"), ""]
            if first.isdecimal() and second.isdecimal() and len(first) <= 2 and max(int(first), int(second)) > 12:
                return int(first) > 12
        raise FeedveilError(
            f"Dates such as {example!r} could have the day or the month first. Say which: --day-first or --month-first."
        )


def _from_number(text: str) -> datetime | None:
    with suppress(ValueError):
        if len(text) == len("20260403") and text.isdecimal():
            return datetime.strptime(text, "%Y%m%d").replace(tzinfo=UTC)
        number = float(text.replace(",", "."))
        if _FIRST_SERIAL <= number < _LAST_SERIAL:
            return _SERIAL_EPOCH + timedelta(seconds=round(number * 86_400))
        if number >= _FIRST_SECONDS:
            return to_time(number / 1000 if number >= _FIRST_MILLISECONDS else number)
    return None


def _parse(text: str, *, day_first: bool) -> datetime | None:
    with suppress(ValueError, OverflowError):
        # After a leading year the month always comes first.
        moment = parser.parse(text[:100], default=_NO_YEAR, dayfirst=day_first and not text[:4].isdigit())
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    return None
