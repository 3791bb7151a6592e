"""This script prints one sheet of a workbook as lines of JSON: a description, then each row."""

import io
import json
import sys
import zipfile
from collections.abc import Iterator
from datetime import timedelta
from typing import Any
from xml.etree.ElementTree import iterparse

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

Merge = tuple[tuple[int, int], tuple[int, int]]
"""These are the row and column of the first cell of a merged range, and those of its last."""
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def is_ods(content: bytes) -> bool:
    return content.startswith(b"PK") and "content.xml" in zipfile.ZipFile(io.BytesIO(content)).namelist()


def ods_merges(content: bytes, sheet: str) -> Iterator[Merge]:
    """Yield the merged ranges of an OpenDocument sheet, which calamine does not give."""
    document = zipfile.ZipFile(io.BytesIO(content)).read("content.xml")
    if b"-spanned" not in document:
        return
    row = 0
    merges = []
    for _, element in iterparse(io.BytesIO(document)):
        if element.tag == TABLE + "table-row":
            column = 0
            for cell in element:
                height = int(cell.get(TABLE + "number-rows-spanned", 1))
                width = int(cell.get(TABLE + "number-columns-spanned", 1))
                if height * width > 1:
                    merges.append(((row, column), (row + height - 1, column + width - 1)))
                column += int(cell.get(TABLE + "number-columns-repeated", 1))
            row += int(element.get(TABLE + "number-rows-repeated", 1))
            element.clear()
        elif element.tag == TABLE + "table":
            if element.get(TABLE + "name") == sheet:
                yield from merges
            row = 0
            merges = []


def cell_text(cell: object) -> str:
    if isinstance(cell, timedelta):
        cell = cell / timedelta(days=1)
    if isinstance(cell, float):
        return repr(cell + 0.0).removesuffix(".0")
    return str(cell)


def rows_of(sheet: CalamineSheet, merges: list[Merge]) -> Iterator[list[str]]:
    """Yield each row from the top of the sheet. Every cell of a merged range takes its value."""
    if sheet.start is None:
        return
    left = sheet.start[1]
    waiting = sorted((merge for merge in merges if 0 <= merge[0][1] - left < sheet.width), reverse=True)
    active: list[tuple[int, range, str]] = []
    for number, cells in enumerate(sheet.iter_rows()):
        row = [cell_text(cell) for cell in cells]
        is_alone = len(row) - row.count("") == 1
        while waiting and waiting[-1][0][0] <= number:
            (_, first), (bottom, last) = waiting.pop()
            columns = range(first - left, min(last - left + 1, len(row)))
            if not (is_alone and len(columns) > 1):  # A title across the table stays a title.
                active.append((bottom, columns, row[first - left]))
        active = [merge for merge in active if merge[0] >= number]
        for _, columns, value in active:
            row[columns.start : columns.stop] = [value] * len(columns)
        yield row if any(row) else []


def answer(content: bytes, sheet: str | int | None, max_cells: int) -> Iterator[Any]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = [each for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    names = [each.name for each in sheets]
    if sheet is None:
        candidates = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible] or names
    elif isinstance(sheet, int) and -len(names) <= sheet < len(names):
        candidates = [names[sheet]]
    elif str(sheet) in names:
        candidates = [str(sheet)]
    else:
        yield {"sheet": None, "sheets": names}
        return
    ods = is_ods(content)
    loaded = (workbook.get_sheet_by_name(name, load_merged_cells=not ods) for name in candidates)
    chosen = max(loaded, key=lambda each: each.height * each.width)
    if chosen.height * chosen.width > max_cells:
        raise MemoryError
    yield {"sheet": chosen.name, "sheets": names}
    yield from rows_of(chosen, list(ods_merges(content, chosen.name)) if ods else chosen.merged_cell_ranges)


def main() -> None:
    print(flush=True)
    request = json.loads(sys.stdin.buffer.readline())
    room = request["max_bytes"]
    for item in answer(sys.stdin.buffer.read(), request["sheet"], request["max_cells"]):
        room -= sys.stdout.buffer.write(json.dumps(item, ensure_ascii=False).encode() + b"\n")
        if room < 0:
            raise MemoryError


if __name__ == "__main__":
    main()
