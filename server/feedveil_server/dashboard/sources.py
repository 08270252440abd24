"""Opens the audits that a dashboard shows. Of two, each has the other attached, as `other`."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from feedveil import FeedveilError
from feedveil_server.audits.faults import StoreError
from feedveil_server.audits.importing import import_scan
from feedveil_server.audits.store import MAX_NAME_LENGTH, Audit, Store


@contextmanager
def open_stored(places: Sequence[tuple[Store, str]]) -> Iterator[list[Audit]]:
    with ExitStack() as stack:
        audits = [stack.enter_context(store.open(audit_id)) for store, audit_id in places]
        if len(audits) == 2:
            for audit, other in (audits, audits[::-1]):
                audit.db.execute("ATTACH ? AS other", [f"{other.path.as_uri()}?mode=rw"])
        yield audits


@contextmanager
def open_named(names: Sequence[str], *, keep_authors: bool, day_first: bool | None) -> Iterator[list[Audit]]:
    """Each name is a scan's output or, failing that, a stored audit. Files are read into temporary audits."""
    with ExitStack() as stack:
        places = []
        distinct = len({Path(name).name for name in names}) == len(names)
        for name in names:
            if Path(name).is_file():
                store = Store(Path(stack.enter_context(TemporaryDirectory(prefix="feedveil-"))))
                title = (Path(name).name if distinct else name)[-MAX_NAME_LENGTH:]
                audit_id = import_scan(store, Path(name), title, keep_authors=keep_authors, day_first=day_first)
                places.append((store, audit_id))
            else:
                places.append(_stored(name))
        yield stack.enter_context(open_stored(places))


def _stored(name: str) -> tuple[Store, str]:
    store = Store.of_user()
    try:
        return store, store.find(name)
    except StoreError as error:
        raise FeedveilError(f"There is no file called {name!r}. {error}") from error
