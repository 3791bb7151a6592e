"""Bytes of a workbook to the rows of one sheet."""

import io
import re
import zipfile
from datetime import timedelta
from typing import IO

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from svmdash.errors import InputError
from svmdash.io import limits
from svmdash.io.parse.numbers import number_text
from svmdash.io.parse.rows import Rows, gather
from svmdash.wording import listed, quoted

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb'c r="([A-Z]{1,3})(\d{1,9})"[^>/]*>')


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def read_sheet(content: bytes, sheet: str | int | None) -> tuple[Rows, str, tuple[str, ...]]:
    """The rows of a sheet (by default the largest one on view), its name, and every sheet's name."""
    try:
        if content.startswith(_ZIP):
            _check_archive(content)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [each for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        names = tuple(each.name for each in sheets)
        on_view = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
        candidates = (on_view or names) if sheet is None else [_sheet_name(sheet, names)]
        loaded = (workbook.get_sheet_by_name(name, load_merged_cells=False) for name in candidates)
        chosen = max(loaded, key=lambda each: each.height * each.width)
        return _rows_of(chosen), chosen.name, names
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A damaged file can make calamine panic, which is no Exception.
        raise InputError(
            "The file is not a workbook that can be opened: it is damaged, locked with a password, or "
            "another kind of archive. Unpack it, or save the table again as CSV or .xlsx."
        ) from error


def _sheet_name(sheet: str | int, names: tuple[str, ...]) -> str:
    if isinstance(sheet, int) and -len(names) <= sheet < len(names):
        return names[sheet]
    if sheet not in names:
        raise InputError(
            f"The workbook has no sheet {quoted(sheet)}. Set the sheet to one of {listed(names)}."
        )
    return str(sheet)


def _check_archive(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        limits.check_unpacked_bytes(sum(member.file_size for member in archive.infolist()))
        for name in archive.namelist():
            if "worksheets/" in name and name.endswith(".xml"):
                with archive.open(name) as sheet:
                    _check_extent(sheet)


def _check_extent(sheet: IO[bytes]) -> None:
    """calamine allocates the whole rectangle, so one far-off cell would abort the process."""
    height = width = 0
    tail = b""
    while block := sheet.read(limits.MEGABYTE):
        if cells := _FILLED_CELL.findall(tail + block):
            height = max(height, int(cells[-1][1]))
            width = max(width, *map(_column_number, {letters for letters, _ in cells}))
            limits.check_shape(height - limits.MAX_TITLE_LINES, width)
            limits.check_area(height * width, limits.MAX_SHEET_CELLS)
        tail = block[-200:]


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _rows_of(sheet: CalamineSheet) -> Rows:
    if sheet.start is None:
        return Rows.of(gather([]))
    return Rows.of(gather([_cell_text(cell) for cell in row] for row in sheet.iter_rows()))


def _cell_text(cell: object) -> str:
    if isinstance(cell, timedelta):
        cell = cell / timedelta(days=1)
    return number_text(cell) if isinstance(cell, float) else str(cell)
