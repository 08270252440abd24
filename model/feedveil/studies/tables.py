"""Tables of claimed and measured figures, as Markdown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Measured:
    value: float
    standard_error: float | None = None
    # As the authors printed it.
    claimed: str | None = None

    def __str__(self) -> str:
        measured = _decimal(self.value) + ("" if self.standard_error is None else f" ± {_decimal(self.standard_error)}")
        return f"{self.claimed} → {measured}" if self.claimed else measured


Cell = str | int | float | Measured | None


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    def markdown(self) -> str:
        rows = [self.header, ["---"] * len(self.header), *self.rows]
        note = " (claimed → measured)" if any(self.claims()) else ""
        return "\n".join([f"**{self.title}**{note}", "", *(f"| {' | '.join(map(_text, row))} |" for row in rows)])

    def claims(self) -> Iterator[tuple[str, Measured]]:
        """Each figure that has a claim beside it, named by its row and column."""
        for row in self.rows:
            for heading, cell in zip(self.header, row, strict=True):
                if isinstance(cell, Measured) and cell.claimed:
                    yield f"{row[0]}: {heading}", cell


def _text(cell: Cell) -> str:
    if isinstance(cell, float):
        return _decimal(cell)
    if isinstance(cell, int):
        return f"{cell:,}"
    return "" if cell is None else str(cell)


def _decimal(value: float) -> str:
    return f"{value:.3f}".removeprefix("0")
