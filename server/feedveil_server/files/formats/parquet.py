"""Parquet, in and out. PyArrow is large, so it is an extra."""

from collections.abc import Iterable, Iterator, Mapping
from importlib.util import find_spec
from pathlib import Path

from more_itertools import constrained_batches

from feedveil import FeedveilError
from feedveil_server.files.records import DamagedFileError, Entry, Fields, Reading
from feedveil_server.files.safe_csv import as_text
from feedveil_server.files.sources import Source

_GROUP_ROWS = 10_000
_GROUP_CHARACTERS = 20_000_000


def require() -> None:
    if find_spec("pyarrow") is None:
        raise FeedveilError("Parquet needs an extra: pip install 'feedveil[parquet]'")


def entries(source: Source, reading: Reading) -> Iterator[Entry]:
    require()
    import pyarrow as pa
    import pyarrow.parquet as pq

    number = 0
    try:
        # With a buffer size it reads a page at a time, however large the file's row groups are.
        with source.open_raw() as file, pq.ParquetFile(file, buffer_size=1 << 16, pre_buffer=False) as table:
            total = table.metadata.num_rows
            for batch in table.iter_batches(200, use_threads=False):
                # Python's datetime stops at microseconds.
                schema = pa.schema(
                    field.with_type(pa.timestamp("us", field.type.tz)) if pa.types.is_timestamp(field.type) else field
                    for field in batch.schema
                )
                for fields in batch.cast(schema, safe=False).to_pylist():
                    number += 1
                    reading.fraction = number / total
                    yield Entry(number, fields)
    except MemoryError:
        raise
    except (pa.ArrowException, OSError, OverflowError, ValueError) as error:
        raise DamagedFileError(f"{source.name} is damaged, or is not Parquet ({error}).") from error


def write(path: Path, columns: Mapping[str, set[type]], rows: Iterable[Fields]) -> None:
    """`columns` has the types seen in each. One of mixed or nested values is written as text, the nested as JSON."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    def arrow_type(seen: set[type]) -> pa.DataType:
        if seen == {bool}:
            return pa.bool_()
        if seen == {int}:
            return pa.int64()
        return pa.float64() if seen and seen <= {int, float} else pa.string()

    schema = pa.schema((name, arrow_type(seen - {type(None)})) for name, seen in columns.items())
    groups = constrained_batches(rows, _GROUP_CHARACTERS, _GROUP_ROWS, lambda row: len(repr(row)), strict=False)
    with pq.ParquetWriter(path, schema, compression="zstd") as writer:
        for batch in groups:
            data = {name: [row.get(name) for row in batch] for name in columns}
            for field in schema:
                if pa.types.is_string(field.type):
                    data[field.name] = [None if value is None else as_text(value) for value in data[field.name]]
            writer.write_table(pa.table(data, schema=schema))
