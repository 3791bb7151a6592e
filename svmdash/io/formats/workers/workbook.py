"""This script prints one sheet of a workbook: a line of JSON that describes it, then its cells in UTF-8.

Two bytes that UTF-8 never uses separate the rows and the cells. The script starts anew for each file, so
what only OpenDocument needs is imported where it is used.
"""

import io
import json
import os
import re
import sys
from collections.abc import Iterator
from datetime import timedelta

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

Merge = tuple[tuple[int, int], tuple[int, int]]
"""These are the row and column of the first cell of a merged range, and those of its last."""
ROW_SEPARATOR = b"\xfe"
CELL_SEPARATOR = b"\xff"
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
ODS_HIDDEN_STYLE = re.compile(
    rb'<style:style [^>]*style:name="([^"]+)"[^>]*>\s*<style:table-properties [^>]*table:display="false"'
)
XLS_HIDDEN_SHEET = re.compile(
    rb"(?s)\x85\0(?P<size>.)\0.{4}[\1\2]\0(?P<letters>[\1-\x1f])(?P<is_wide>[\0\1])"
)
"""A BoundSheet8 record has its type and size, where the sheet starts, that it is hidden, and its name."""


def is_ods(content: bytes) -> bool:
    if not content.startswith(b"PK") or b"content.xml" not in content:
        return False
    import zipfile

    return "content.xml" in zipfile.ZipFile(io.BytesIO(content)).namelist()


def ods_merges(content: bytes, sheet: str) -> Iterator[Merge]:
    """Yield the merged ranges of an OpenDocument sheet, which calamine does not give."""
    import zipfile
    from xml.etree.ElementTree import iterparse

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


def without_hidden_cells(content: bytes) -> bytes:
    """Return the workbook with its hidden sheets emptied, if calamine would load them with the rest."""
    if not content.startswith(b"PK"):
        return XLS_HIDDEN_SHEET.sub(emptied_xls_sheet, content)
    if not is_ods(content):
        return content
    import zipfile

    archive = zipfile.ZipFile(io.BytesIO(content))
    document = archive.read("content.xml")
    styles = ODS_HIDDEN_STYLE.findall(document)
    if not styles:
        return content
    for style in styles:
        opening = rb'<table:table [^>]*table:style-name="%s"[^>]*(?<!/)>' % re.escape(style)
        document = re.sub(rb"(?s)(%s).*?(</table:table>)" % opening, rb"\1\2", document)
    with zipfile.ZipFile(emptied := io.BytesIO(), "w") as copy:
        for name in ("mimetype", "META-INF/manifest.xml"):
            copy.writestr(name, archive.read(name))
        copy.writestr("content.xml", document)
    return emptied.getvalue()


def emptied_xls_sheet(record: re.Match[bytes]) -> bytes:
    """Point a sheet's record at the start of the workbook, where there are no cells."""
    name_size = ord(record["letters"]) * (1 + ord(record["is_wide"]))
    if ord(record["size"]) != 8 + name_size:
        return record[0]  # These bytes only look like such a record.
    return record[0][:4] + bytes(4) + record[0][8:]


def cell_text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell + 0.0).removesuffix(".0")
    if isinstance(cell, timedelta):
        return cell_text(cell / timedelta(days=1))
    return str(cell)


def rows_of(sheet: CalamineSheet, merges: list[Merge]) -> Iterator[list[str]]:
    """Yield each row from the top of the sheet. Every cell of a merged range takes its value."""
    if sheet.start is None:
        return
    left = sheet.start[1]
    waiting = sorted((merge for merge in merges if 0 <= merge[0][1] - left < sheet.width), reverse=True)
    active: list[tuple[int, range, str]] = []
    for number, cells in enumerate(sheet.iter_rows()):
        row = [cell if type(cell) is str else cell_text(cell) for cell in cells]
        while waiting and waiting[-1][0][0] <= number:
            (_, first), (bottom, last) = waiting.pop()
            columns = range(first - left, min(last - left + 1, len(row)))
            is_title = len(columns) > 1 and len(row) - row.count("") == 1
            if not is_title:
                active.append((bottom, columns, row[first - left]))
        active = [merge for merge in active if merge[0] >= number]
        for _, columns, value in active:
            row[columns.start : columns.stop] = [value] * len(columns)
        yield row if any(row) else []


def description(sheet: str | None, names: list[str]) -> bytes:
    return json.dumps({"sheet": sheet, "sheets": names}).encode() + b"\n"


def answer(content: bytes, sheet: str | int | None, max_cells: int) -> Iterator[bytes]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(without_hidden_cells(content)))
    sheets = [each for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    names = [each.name for each in sheets]
    visible = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
    if sheet is None:
        candidates = visible or names
    elif isinstance(sheet, int) and -len(names) <= sheet < len(names):
        candidates = [names[sheet]]
    elif str(sheet) in names:
        candidates = [str(sheet)]
    else:
        yield description(None, names)
        return
    if not set(candidates) <= set(visible):
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    ods = is_ods(content)
    loaded = (workbook.get_sheet_by_name(name, load_merged_cells=not ods) for name in candidates)
    chosen = max(loaded, key=lambda each: each.height * each.width)
    if chosen.height * chosen.width > max_cells:
        raise MemoryError
    yield description(chosen.name, names)
    merges = list(ods_merges(content, chosen.name)) if ods else chosen.merged_cell_ranges
    for number, row in enumerate(rows_of(chosen, merges)):
        if number:
            yield ROW_SEPARATOR
        yield CELL_SEPARATOR.join(map(str.encode, row))


def main() -> None:
    print(flush=True)
    request = json.loads(sys.stdin.buffer.readline())
    room = request["max_bytes"]
    content = sys.stdin.buffer.read(request["size"])
    # Many hosts set PYTHONUNBUFFERED, and sys.stdout would then wake the reader for every row.
    with open(sys.stdout.fileno(), "wb", buffering=2**16, closefd=False) as output:
        for piece in answer(content, request["sheet"], request["max_cells"]):
            room -= output.write(piece)
            if room < 0:
                raise MemoryError
    os._exit(0)  # An orderly exit takes as long as reading a small sheet.


if __name__ == "__main__":
    main()
