"""What a scan tells its user: a progress bar, bad rows as they come, and a summary. Never a post's text."""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from feedveil.results import CLASSES
from feedveil_server.files.records import Fields, Post, Reading
from feedveil_server.files.results import FAILED
from feedveil_server.files.values import UNDECODABLE

_MAX_BAD_ROWS_SHOWN = 20
_ENCODING_ADVICE = "To read the file as it is, name its encoding: --encoding cp1252 for a CSV from Excel on Windows."


class Progress:
    def __init__(self, reading: Reading, *, quiet: bool) -> None:
        self.labels: Counter[str] = Counter()
        self._reading = reading
        self._quiet = quiet
        self._read = 0
        self._undecodable = False
        self._empty = 0
        self._first_empty = 0
        self._bar = tqdm(disable=True)

    def counted(self, posts: Iterator[Post]) -> Iterator[Post]:
        for post in posts:
            self._read += 1
            yield post
        self._reading.fraction = 1.0

    def start(self, description: str) -> None:
        self.stop()
        self._bar = tqdm(
            desc=description,
            initial=self.labels.total(),
            unit=" posts",
            leave=False,
            delay=0.5,
            disable=self._quiet,
            # A log file has no use for ten updates a second.
            mininterval=0.1 if sys.stderr.isatty() else 10,
        )

    def stop(self) -> None:
        self._bar.close()

    def add(self, row: Fields) -> None:
        self.labels[row["label"]] += 1
        if row["label"] == FAILED:
            if self.labels[FAILED] <= _MAX_BAD_ROWS_SHOWN:
                self.warn(f"Bad row at line {row['line']}: {row['reason'].rstrip('.')}.")
            if row["reason"] == UNDECODABLE and not self._undecodable:
                self._undecodable = True
                self.warn(_ENCODING_ADVICE)
        elif not row["text"].strip():
            self._empty += 1
            self._first_empty = self._first_empty or row["line"]
        if self._reading.fraction:
            # An estimate from the bytes read: counting first would mean reading a large dump twice.
            self._bar.total = round(self._read / min(self._reading.fraction, 1))
        self._bar.update()

    def say(self, message: str) -> None:
        if not self._quiet:
            self.warn(message)

    def warn(self, message: str) -> None:
        # `tqdm.write` would draw a bar whose delay has not passed, and closing that bar would leave it on the screen.
        self._bar.clear()
        print(message, file=sys.stderr)

    def summarise(self, output: Path) -> None:
        shown = [label for label in (*CLASSES, "unchecked", FAILED) if label in CLASSES or self.labels[label]]
        counts = ", ".join(f"{self.labels[label]:,} {label}" for label in shown)
        self.say(f"Wrote {output}. Rows: {self.labels.total():,} ({counts}).")
        for kind, number in self._reading.passed_over.items():
            self.warn(f"Passed over {kind}: {number:,}.")
        if self._empty:
            self.warn(f"Rows whose text is empty: {self._empty:,}, the first at line {self._first_empty}.")
        if self.labels[FAILED]:
            self.warn(
                f"Bad rows: {self.labels[FAILED]:,}. Each is in the output, labelled '{FAILED}', with its reason."
            )
