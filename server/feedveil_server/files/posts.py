"""The way in: posts from any file that Feedveil reads."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

from feedveil import FeedveilError
from feedveil.classifier import MAX_TEXT_LENGTH
from feedveil_server.files import sources
from feedveil_server.files.columns import find_text_column, listed, value_of
from feedveil_server.files.formats import detect
from feedveil_server.files.platforms import bluesky, mastodon, reddit, x_api, x_archive, zeeschuimer
from feedveil_server.files.platforms.common import Platform, Skipped
from feedveil_server.files.records import DamagedFileError, Entry, Fields, Post, Reading
from feedveil_server.files.sources import Source
from feedveil_server.files.values import MAX_NESTING, TooDeepError, plain_fields, well_formed

_PLATFORMS = (zeeschuimer.PLATFORM, bluesky.PLATFORM, mastodon.PLATFORM, x_api.PLATFORM, reddit.PLATFORM)
_SAMPLE_ENTRIES = 50
_MAX_BAD_AT_START = 1000
# Excel takes a post that starts with "-", "=" or "@" for a formula, and saves the error in its place.
_SPREADSHEET_ERRORS = frozenset({"#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!"})


def read_posts(path: Path, reading: Reading) -> Generator[Post, None, None]:
    """Every post in order, bad rows among them. `reading` holds the options, and collects what was found out.

    A file that breaks off ends in a bad row, and sets `reading.damage`.
    """
    _check(path, reading)
    line = 0
    with ExitStack() as stack:
        files, archive = _choose(path, stack)
        try:
            for source in files:
                for post in _source_posts(source, archive, reading):
                    line = post.line
                    yield post
        except DamagedFileError as error:
            if not line:
                raise
            reading.damage = str(error)
            yield Post(line + 1, None, {}, f"nothing could be read from here on: {error}")


def _check(path: Path, reading: Reading) -> None:
    if not path.exists():
        raise FeedveilError(f"{path} does not exist.")
    if not path.is_file() and not path.is_dir():
        raise FeedveilError(f"{path} is a pipe or a device. Save its contents to a file first.")
    if (encoding := reading.options.encoding) is not None:
        try:
            "a".encode(encoding)
        except LookupError as error:
            raise FeedveilError(f"No encoding called {encoding!r}. Try utf-8, cp1252 or mac-roman.") from error


def _choose(path: Path, stack: ExitStack) -> tuple[list[Source], Platform | None]:
    """The files with posts in them and, where they are an X archive's, its reader."""
    members = sources.members(path, stack)
    if members is None:
        source = sources.file_source(path)
        if not x_archive.holds_posts(source):
            return [source], None
        return [source], x_archive.platform(sources.members(path.parent, stack) or [])
    if parts := x_archive.post_files(members):
        return parts, x_archive.platform(members)
    readable = [member for member in members if member.name == mastodon.OUTBOX] or [
        member for member in members if member.suffix in detect.SUFFIXES and not member.name.startswith(".")
    ]
    if len(readable) != 1:
        holds = listed([member.name for member in readable]) or "no file of posts"
        raise FeedveilError(f"{path} is not an X or Mastodon archive, and holds {holds}. Give one file at a time.")
    return readable, None


def _source_posts(source: Source, platform: Platform | None, reading: Reading) -> Iterator[Post]:
    sample, entries = _sample(detect.entries(source, reading))
    good = [entry.fields for entry in sample if not entry.problem]
    if not sample:
        return
    if not good and not any(entry.fields for entry in sample):
        raise FeedveilError(f"No row of {source.name} could be read. Line {sample[0].line}: {sample[0].problem}.")

    wanted = reading.options.text_column
    if platform is None and wanted is None and not reading.is_table:
        platform = _recognise(good)
    if platform is not None:
        if platform.name not in reading.notes:
            reading.notes.append(platform.name)
        for entry in entries:
            yield from _platform_posts(entry, platform, reading)
    else:
        column = find_text_column(good or [entry.fields for entry in sample], wanted, source.name)
        reading.notes.append(
            f"posts from {column!r}" if reading.is_table or len(sample[0].fields) != 1 else "text alone"
        )
        for entry in entries:
            text = value_of(entry.fields, column)
            yield _post(entry.line, text, entry.fields, entry.problem, f"it has no text in {column!r}")


def _sample(entries: Iterator[Entry]) -> tuple[list[Entry], Iterator[Entry]]:
    """The first entries, and all of them again."""
    sample: list[Entry] = []
    good = 0
    try:
        for entry in entries:
            sample.append(entry)
            good += not entry.problem
            if good == _SAMPLE_ENTRIES or len(sample) == _MAX_BAD_AT_START:
                break
    except DamagedFileError as error:
        if not good:
            raise
        entries = _failing(error)
    return sample, chain(sample, entries)


def _failing(error: Exception) -> Iterator[Entry]:
    yield from ()
    raise error


def _recognise(sample: Sequence[Fields]) -> Platform | None:
    # An earlier scan has a platform's columns, and its text is already whole and unescaped.
    if any("scores" in fields or "score_hate" in fields for fields in sample):
        return None
    return next((platform for platform in _PLATFORMS if any(map(platform.recognises, sample))), None)


def _platform_posts(entry: Entry, platform: Platform, reading: Reading) -> Iterator[Post]:
    if entry.problem:
        yield Post(entry.line, None, {}, entry.problem)
        return
    for found in platform.read(entry.fields):
        if isinstance(found, Skipped):
            reading.passed_over[found.kind] += 1
        else:
            yield _post(entry.line, found.text, found.fields(), None, "it has no text")


def _post(line: int, text: object, fields: Fields, problem: str | None, no_text: str) -> Post:
    try:
        fields = plain_fields(fields)
    except TooDeepError:
        return Post(line, None, {}, f"it is nested more than {MAX_NESTING} levels deep")
    if type(text) is int:
        text = str(text)
    if not isinstance(text, str):
        return Post(line, None, fields, problem or no_text)
    if len(text) > MAX_TEXT_LENGTH:
        problem = f"its text has {len(text):,} characters; the limit is {MAX_TEXT_LENGTH:,}"
    elif text in _SPREADSHEET_ERRORS:
        problem = f"a spreadsheet replaced its text with {text}; import the column as text"
    return Post(line, well_formed(text), fields, problem)
