"""How large a table may be, and the refusal past each limit."""

from svmdash.errors import InputError
from svmdash.runtime import memory
from svmdash.runtime.estimates import will_need
from svmdash.wording import tr

MEGABYTE = 2**20
MAX_BYTES = 100 * MEGABYTE
MAX_UNPACKED_BYTES = 200 * MEGABYTE
"""This is for workbooks and Parquet files, which spend more bytes on a cell than text does."""
MAX_ROWS = 1_000_000
MAX_COLUMNS = 20_000
MAX_CELLS = MAX_BYTES // 2
"""This is as many as the largest text file can fill."""
MAX_SHEET_CELLS = 10_000_000
MAX_CLASSES = 100
MAX_TITLE_LINES = 200
PEAK_PER_BYTE = 8
"""Loading a text file takes up to this many times its size in memory."""
_PEAK_PER_CELL = 16


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            tr(
                "The file is over the limit of {limit} MB. Keep a sample of its rows, or fewer columns.",
                limit=MAX_BYTES // MEGABYTE,
            )
        )


def check_unpacked_bytes(size: int, limit: int) -> None:
    if size > limit:
        raise InputError(
            tr(
                "The file unpacks to more than the limit of {limit} MB. "
                "Keep a sample of its rows, or save only the table that you need as CSV.",
                limit=limit // MEGABYTE,
            )
        )


def check_shape(rows: int = 0, columns: int = 0) -> None:
    if rows > MAX_ROWS:
        raise InputError(
            tr("The table is over the limit of {limit:,} rows. Keep a sample of them.", limit=MAX_ROWS)
        )
    if columns > MAX_COLUMNS:
        raise InputError(
            tr("The table is over the limit of {limit:,} columns. Keep fewer of them.", limit=MAX_COLUMNS)
        )


def check_area(cells: int, limit: int) -> None:
    if cells > limit:
        raise InputError(
            tr(
                "The table spans more than the limit of {limit:,} cells, blank ones included. "
                "Delete stray cells far from the rest, or keep a sample of the rows.",
                limit=limit,
            )
        )


def check_dense(rows: int, columns: int) -> None:
    """Refuse a sparse or compressed table that would be too large with every cell written out."""
    check_shape(rows, columns)
    if rows * columns > MAX_CELLS:
        raise InputError(
            tr(
                "The table has {rows:,} rows and {columns:,} columns, which is over the limit of {limit:,} "
                "cells, zeros included. Keep a sample of the rows, or fewer columns.",
                rows=rows,
                columns=columns,
                limit=MAX_CELLS,
            )
        )
    check_memory(_PEAK_PER_CELL * rows * columns)


def check_memory(size: int) -> None:
    """Announce the memory that a reader is about to take, unless that is more than the whole budget."""
    check_budget(size)
    will_need(size)


def check_budget(size: int) -> None:
    """Refuse a small file that unpacks to more than the whole memory budget."""
    if size > memory.budget():
        raise InputError(
            tr(
                "Unpacked, this table needs about {size:,} MB of memory, and the limit here is {limit:,} MB. "
                "Keep a sample of its rows, or fewer columns.",
                size=size // memory.MB,
                limit=memory.budget() // memory.MB,
            )
        )
