"""JSON Lines, and JSON documents that hold a list of posts."""

import json
import re
from collections.abc import Iterable, Iterator

from feedveil_server.files.columns import text_rank
from feedveil_server.files.records import DamagedFileError, Entry, Fields, Reading
from feedveil_server.files.sources import MAX_ENTRY_SIZE, Source
from feedveil_server.files.values import decoding_problem

# An X archive's files are scripts that assign one list. The list is parsed; nothing is run.
_ASSIGNMENT = re.compile(r"window\.YTD\.[\w.]+\s*=")
_LIST_START = re.compile(rf"\s*({_ASSIGNMENT.pattern}|\[\s*(\{{|\]|$))")
_OBJECT_START = re.compile(r'\s*\{\s*["}]')
_LIST_KEYS = frozenset({"orderedItems", "posts", "tweets", "comments", "messages", "items", "records", "results"})
_NOT_SPACE = re.compile(r"\S")
_CHUNK = 1 << 16

# Not strict: a raw tab or other control character inside a string has only one meaning.
_decoder = json.JSONDecoder(strict=False)


def looks_like_json(head: str) -> bool:
    return bool(_LIST_START.match(head) or _OBJECT_START.match(head))


def entries(source: Source, reading: Reading) -> Iterator[Entry]:
    if _is_one_a_line(source.head_text(reading), source.suffix):
        yield from _line_entries(source.whole_lines(reading))
    else:
        yield from _Document(source.lines(reading, _CHUNK), source.name).entries()


def _is_one_a_line(head: str, suffix: str) -> bool:
    """The extension is only a hint: twarc calls its JSON Lines `.json`."""
    lines = [line.strip() for line in re.split(r"[\r\n]\s*", head.strip(), maxsplit=2)[:2]]
    if _LIST_START.match(head) or lines[0] == "{":
        return False
    return suffix in (".jsonl", ".ndjson") or (
        len(lines) == 2 and any(not entry.problem for entry in _line_entries(lines))
    )


def _line_entries(lines: Iterable[str]) -> Iterator[Entry]:
    for number, line in enumerate(lines, 1):
        # Files joined end to end keep their byte-order marks.
        if not (line := line.lstrip("\ufeff").strip()):
            continue
        try:
            yield _entry(number, _decoder.decode(line), line)
        except (ValueError, RecursionError) as error:
            yield Entry(number, {}, f"it is not valid JSON ({_describe(error)})")


def _entry(line: int, value: object, written: str = "") -> Entry:
    if not isinstance(value, dict):
        return Entry(line, {}, "it is not a JSON object")
    return Entry(line, value, decoding_problem(written))


def _describe(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return error.msg.removesuffix(" at").removesuffix(" starting").lower()
    return "nested too deeply" if isinstance(error, RecursionError) else "a number is too long"


class _Document:
    """Walks a document's outer lists, holding one item at a time and knowing the line that each starts on."""

    def __init__(self, pieces: Iterator[str], name: str) -> None:
        self._pieces = pieces
        self._name = name
        self._buffer = ""
        self._at = 0
        self._line = 1

    def entries(self) -> Iterator[Entry]:
        self._skip("\ufeff")
        if assignment := _ASSIGNMENT.match(self._buffer, self._at):
            self._advance(assignment.end())
        while start := self._peek():
            yield from self._object() if start == "{" else self._list()
            self._skip(";")

    def _object(self) -> Iterator[Entry]:
        """A wrapper around a list of posts, or else an entry itself."""
        line = self._line
        fields: Fields = {}
        is_wrapper = is_post = False
        for _ in self._items("{", "}"):
            key = str(self._value()[0])
            self._expect(":")
            if key in _LIST_KEYS and self._peek() == "[" and not is_post:
                is_wrapper = True
                yield from self._list()
            else:
                fields[key] = self._value()[0]
                is_post = is_post or (text_rank(key) in (0, 1) and isinstance(fields[key], str))
        if is_post or not is_wrapper:
            yield Entry(line, fields)

    def _list(self) -> Iterator[Entry]:
        for _ in self._items("[", "]"):
            line = self._line
            value, written = self._value()
            yield _entry(line, {"text": value} if isinstance(value, str) else value, written)

    def _items(self, opening: str, closing: str) -> Iterator[None]:
        """Stops before each item, for the caller to read."""
        self._expect(opening)
        while not self._skip(closing):
            yield
            if self._peek() != closing:
                self._expect(",")

    def _value(self) -> tuple[object, str]:
        """The next value, and how it was written."""
        self._peek()
        while True:
            try:
                value, end = _decoder.raw_decode(self._buffer, self._at)
            except (ValueError, RecursionError) as error:
                if self._read_more():
                    continue
                if self._is_full() and self._ran_out(error):
                    raise DamagedFileError(
                        f"{self._name} has a value of over {MAX_ENTRY_SIZE:,} characters, the limit, "
                        f"at line {self._line:,}."
                    ) from error
                self._advance(getattr(error, "pos", self._at))
                raise self._damage(_describe(error)) from error
            # A number at the buffer's end may go on in the next piece.
            if end + 2 < len(self._buffer) or not self._read_more():
                written = self._buffer[self._at : end]
                self._advance(end)
                return value, written

    def _is_full(self) -> bool:
        return len(self._buffer) - self._at > MAX_ENTRY_SIZE

    def _ran_out(self, error: Exception) -> bool:
        """Whether parsing failed only for want of more text."""
        return isinstance(error, json.JSONDecodeError) and (
            error.msg.startswith("Unterminated") or error.pos > len(self._buffer) - len("-Infinity")
        )

    def _read_more(self) -> bool:
        """Doubles what is held, so that a long value is parsed only a few times."""
        if self._is_full():
            return False
        held = len(self._buffer) - self._at
        wanted = max(min(held, MAX_ENTRY_SIZE - held), _CHUNK)
        pieces, size = [], 0
        while size < wanted and (piece := next(self._pieces, "")):
            pieces.append(piece)
            size += len(piece)
        if pieces:
            self._buffer, self._at = self._buffer[self._at :] + "".join(pieces), 0
        return bool(pieces)

    def _peek(self) -> str:
        while not (found := _NOT_SPACE.search(self._buffer, self._at)):
            self._advance(len(self._buffer))
            if not self._read_more():
                return ""
        self._advance(found.start())
        return found[0]

    def _skip(self, character: str) -> bool:
        found = self._peek() == character
        self._at += found
        return found

    def _expect(self, character: str) -> None:
        if not self._skip(character):
            raise self._damage(f"expecting {character!r}" if self._peek() else "it ends too soon")

    def _advance(self, to: int) -> None:
        self._line += self._buffer.count("\n", self._at, to)
        self._at = to

    def _damage(self, cause: str) -> DamagedFileError:
        return DamagedFileError(f"{self._name} is not valid JSON at line {self._line:,} ({cause}).")
