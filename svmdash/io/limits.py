"""How large a table may be, and the refusal past each limit."""

from svmdash.errors import InputError

MEGABYTE = 2**20
MAX_BYTES = 100 * MEGABYTE
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_ROWS = 1_000_000
MAX_COLUMNS = 20_000
MAX_CELLS = MAX_BYTES // 2
"""As many as the largest text file can fill."""
MAX_SHEET_CELLS = 10_000_000
MAX_CLASSES = 100
MAX_TITLE_LINES = 200


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"The file is over the limit of {MAX_BYTES // MEGABYTE} MB. "
            "Keep a sample of its rows, or fewer columns."
        )


def check_unpacked_bytes(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(
            f"The workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES // MEGABYTE} MB. "
            "Save the sheet that you need as CSV."
        )


def check_shape(rows: int = 0, columns: int = 0) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"The table is over the limit of {MAX_ROWS:,} rows. Keep a sample of them.")
    if columns > MAX_COLUMNS:
        raise InputError(f"The table is over the limit of {MAX_COLUMNS:,} columns. Keep fewer of them.")


def check_area(cells: int, limit: int) -> None:
    if cells > limit:
        raise InputError(
            f"The table spans more than the limit of {limit:,} cells, blank ones included. "
            "Delete stray cells far from the rest, or keep a sample of the rows."
        )
