"""Downloads a corpus from its publisher, checks it and saves it in a corpus folder."""

import logging
import tempfile
from pathlib import Path
from urllib.parse import quote

import pandas as pd
import pooch
import requests

from feedveil.errors import FeedveilError
from feedveil.training.releases import RELEASES, Release
from feedveil.training.sources import SOURCES

HOST = "https://raw.githubusercontent.com"

# Pooch would announce each scratch file, and ask for checksums that `rows_sha256` stands in for.
pooch.get_logger().setLevel(logging.WARNING)


def download(name: str, data: Path, progress: bool = False) -> int:
    """Gives the number of posts saved. The corpus's file appears whole or not at all."""
    release = RELEASES[name]
    destination = data / SOURCES[name].files[0]
    try:
        data.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".download-", dir=data) as scratch:
            table = _convert(release, [_retrieve(release, file, Path(scratch), progress) for file in release.files])
            converted = Path(scratch, destination.name)
            # With bare "\n" line ends, a "\r" in a post would go unquoted and be read back as the end of its row.
            table.to_csv(converted, index=False, lineterminator="\r\n")
            destination.parent.mkdir(exist_ok=True)
            converted.replace(destination)
    except OSError as error:
        raise FeedveilError(f"Cannot write {destination}: {error.strerror}.") from error
    return len(table)


def _retrieve(release: Release, file: str, folder: Path, progress: bool) -> Path:
    url = f"{HOST}/{release.repository}/{release.commit}/{quote(file)}"
    try:
        return Path(pooch.retrieve(url, release.files[file], path=folder, progressbar=progress))
    except requests.HTTPError as error:
        raise FeedveilError(f"The download failed with {error}") from error
    except requests.RequestException as error:
        raise FeedveilError(f"Could not fetch {url}. Check the connection, and run the command again.") from error
    except ValueError as error:
        raise FeedveilError(f"{url} does not match its checksum, so it was discarded.") from error


def _convert(release: Release, paths: list[Path]) -> pd.DataFrame:
    # A file with no checksum of its own is parsed before it is checked, so it may hold anything.
    try:
        table = release.convert(paths)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise FeedveilError(
            f"The files from {release.repository} are not in the expected format, so they were discarded."
        ) from error
    if release.rows_sha256 and release.rows_checksum(table) != release.rows_sha256:
        raise FeedveilError(f"The posts from {release.repository} do not match their checksum, so they were discarded.")
    return table
