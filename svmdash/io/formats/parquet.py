"""Parquet, which is read as the DataFrame that it holds."""

import re
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from svmdash.errors import InputError
from svmdash.io import limits
from svmdash.io.formats.contents import Contents
from svmdash.io.formats.declared import Format
from svmdash.io.formats.frames import read_frame
from svmdash.wording import quoted, tr

_UNNAMED_INDEX = re.compile(r"__index_level_\d+__")


def is_parquet(content: bytes) -> bool:
    return content.startswith(b"PAR1") and (content.endswith(b"PAR1") or content[4:5] == b"\x15")


def read_parquet(content: bytes) -> Contents:
    try:
        frame = _read_arrow(content).to_pandas(ignore_metadata=True, use_threads=False, split_blocks=True)
    except InputError:
        raise
    except (pa.ArrowException, OSError, ValueError, OverflowError, KeyError) as error:
        raise InputError(tr("This Parquet file is damaged or incomplete. Save it again.")) from error
    return replace(read_frame(frame), format=Format.PARQUET)


def _read_arrow(content: bytes) -> pa.Table:
    file = pq.ParquetFile(pa.BufferReader(content))
    schema = file.schema_arrow
    groups = [file.metadata.row_group(place) for place in range(file.num_row_groups)]
    limits.check_dense(sum(group.num_rows for group in groups), len(schema))
    _check_size(sum(group.total_byte_size for group in groups))
    for field in schema:
        if pa.types.is_nested(field.type):
            raise InputError(
                tr(
                    "The column {name} holds lists or records. Give each value a column of its own.",
                    name=quoted(field.name),
                )
            )
    # Repeated text stays packed until its full size is known.
    packed = pq.ParquetFile(pa.BufferReader(content), read_dictionary=schema.names, pre_buffer=False)
    table = packed.read(use_threads=False)
    table.validate(full=True)
    _check_size(sum(_text_size(chunk) for column in table.columns for chunk in column.chunks))
    kept = [place for place, name in enumerate(schema.names) if not _UNNAMED_INDEX.fullmatch(name)]
    return table.cast(schema).select(kept)


def _text_size(cells: pa.Array) -> int:
    if not pa.types.is_dictionary(cells.type):
        return 0
    sizes = pc.binary_length(cells.dictionary).take(cells.indices)
    return pc.sum(sizes).as_py() or 0


def _check_size(size: int) -> None:
    limits.check_unpacked_bytes(size, limits.MAX_UNPACKED_BYTES)
    limits.check_memory(3 * size)
