"""How large a table may be, and the refusal past each limit."""

from svmdash.errors import InputError

MEGABYTE = 2**20
MOST_BYTES = 100 * MEGABYTE
MOST_UNPACKED_BYTES = 200 * MEGABYTE
MOST_ROWS = 1_000_000
MOST_COLUMNS = 20_000
MOST_CELLS = MOST_BYTES // 2
"""As many as the largest text file can fill."""
MOST_SHEET_CELLS = 10_000_000
MOST_CLASSES = 100
MOST_TITLE_LINES = 200


def check_bytes(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(
            f"The file is over the limit of {MOST_BYTES // MEGABYTE} MB. "
            "Keep a sample of its rows, or fewer columns."
        )


def check_unpacked_bytes(size: int) -> None:
    if size > MOST_UNPACKED_BYTES:
        raise InputError(
            f"The workbook unpacks to more than the limit of {MOST_UNPACKED_BYTES // MEGABYTE} MB. "
            "Save the sheet that you need as CSV."
        )


def check_shape(rows: int = 0, columns: int = 0) -> None:
    if rows > MOST_ROWS:
        raise InputError(f"The table is over the limit of {MOST_ROWS:,} rows. Keep a sample of them.")
    if columns > MOST_COLUMNS:
        raise InputError(f"The table is over the limit of {MOST_COLUMNS:,} columns. Keep fewer of them.")


def check_area(cells: int, limit: int) -> None:
    if cells > limit:
        raise InputError(
            f"The table spans more than the limit of {limit:,} cells, blank ones included. "
            "Delete stray cells far from the rest, or keep a sample of the rows."
        )
