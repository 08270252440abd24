"""The columns of a CSV or Parquet output, known only at the end: the last row of a JSON file may bring a new one."""

from feedveil import FeedveilError
from feedveil.results import CLASSES
from feedveil_server.files.records import Fields
from feedveil_server.files.results import RESULT_COLUMNS, flatten

# A spreadsheet's limit.
_MAX_COLUMNS = 16_384
_MAX_SHAPES = 100
_LAST = ("text", *RESULT_COLUMNS)


class TableColumns:
    def __init__(self) -> None:
        self._types: dict[str, set[type]] = {}
        self._shapes: set[tuple[object, ...]] = set()
        self.add({"line": 0, "text": "", "label": "", "scores": dict.fromkeys(CLASSES, 0.0), "reason": ""})

    def add(self, row: Fields) -> None:
        shape = (*row, *map(type, row.values()))
        if shape in self._shapes:
            return
        if len(self._shapes) < _MAX_SHAPES:
            self._shapes.add(shape)
        for name, value in flatten(row).items():
            self._types.setdefault(name, set()).add(float if isinstance(value, float) else type(value))
        if len(self._types) > _MAX_COLUMNS:
            raise FeedveilError(f"The rows have over {_MAX_COLUMNS:,} columns between them. Use a .jsonl output.")

    def in_order(self) -> dict[str, set[type]]:
        """Each column with the types that it holds: the input's first, then the results."""
        names = [*(name for name in self._types if name not in _LAST), *_LAST]
        return {name: self._types[name] for name in names if name in self._types}
