"""Bytes of a workbook (.xlsx, .xlsb, .xls or .ods) to the rows of one sheet."""

import io
import json
import re
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import PurePosixPath
from xml.etree import ElementTree

import pyarrow as pa
import pyarrow.compute as pc

from svmdash.errors import InputError
from svmdash.io import limits
from svmdash.io.formats.archives import ZIP, ZIP_ERRORS
from svmdash.io.formats.isolation import TooLargeError, UnreadableError, run_worker
from svmdash.io.formats.unread import unread_format
from svmdash.io.formats.workers.workbook import CELL_SEPARATOR, ROW_SEPARATOR
from svmdash.io.parse.rows import Rows
from svmdash.runtime import memory
from svmdash.wording import listed, quoted, tr

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_OTHER_DOCUMENTS = {"word/document.xml": "Word", "ppt/presentation.xml": "PowerPoint"}
_BASE_MEMORY = 48 * limits.MEGABYTE
_USUAL_MEMORY_PER_BYTE = 2
_MEMORY_PER_BYTE = 20
"""A sheet that needs more for each byte of its unpacked file is mostly blank, or repeats one long text."""
_UNSAVED_FORMULA = re.compile(rb"(?:</f>|<f\b[^<>]*/>)(?:<v ?/>|<v></v>)?</c>")
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,9})"[^>/]*>')
_FORMULA_CELL = re.compile(rb'<c r="([A-Z]+\d+)"(?![^>]*t="str")[^>]*><f')


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP, _OLD_EXCEL))


def read_sheet(content: bytes, sheet: str | int | None) -> tuple[Rows, str, tuple[str, ...]]:
    """Return the rows of a sheet (by default the largest visible one), its name, and every sheet's name."""
    try:
        size = _unpacked_size(content)
        limits.check_memory(_USUAL_MEMORY_PER_BYTE * size)
        max_memory = min(_BASE_MEMORY + _MEMORY_PER_BYTE * size, memory.allowance())
        with ThreadPoolExecutor(1) as pool:
            has_formulas = pool.submit(_has_formulas, content)
            first_line, _, cells = _convert(content, sheet, max_memory).partition(b"\n")
        description = json.loads(first_line)
        name = description["sheet"]
        names = tuple(description["sheets"])
        if name is None:
            raise InputError(
                tr(
                    "The workbook has no sheet {name}. Set the sheet to one of {names}.",
                    name=quoted(sheet),
                    names=listed(names),
                )
            )
        if has_formulas.result():
            _check_formulas(content, name)
    except InputError:
        raise
    except (UnreadableError, ElementTree.ParseError, LookupError, *ZIP_ERRORS) as error:
        raise InputError(
            tr(
                "The file is not a workbook that can be opened: it is damaged, locked with a password, or "
                "another kind of document. Save the table again as CSV or .xlsx."
            )
        ) from error
    return _rows(cells), name, names


def _rows(cells: bytes) -> Rows:
    lines = pc.split_pattern(pa.array([cells]), ROW_SEPARATOR).flatten()
    limits.check_shape(rows=pc.sum(pc.not_equal(lines, b"")).as_py() - limits.MAX_TITLE_LINES)
    return Rows.of(pc.split_pattern(lines, CELL_SEPARATOR).cast(pa.list_(pa.string())))


def _convert(content: bytes, sheet: str | int | None, max_memory: int) -> bytes:
    request = {"sheet": sheet, "max_cells": limits.MAX_SHEET_CELLS, "max_bytes": max_memory // 4}
    try:
        return run_worker("workbook", request, content, max_memory, keep_spare=True)
    except UnreadableError:
        _check_extents(content)
        raise
    except TooLargeError as error:
        _check_extents(content)
        raise InputError(
            tr(
                "A sheet is over the limit of {cells:,} cells, blank ones included, or needs more than the "
                "{size:,} MB of memory allowed for this file. Delete stray cells far from the table, or "
                "save the sheet that you need as CSV.",
                cells=limits.MAX_SHEET_CELLS,
                size=max_memory // memory.MB,
            )
        ) from error


def _unpacked_size(content: bytes) -> int:
    if not content.startswith(ZIP):
        return len(content)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = archive.infolist()
    for member in members:
        if member.filename in _OTHER_DOCUMENTS:
            raise unread_format(_OTHER_DOCUMENTS[member.filename])
    size = sum(member.file_size for member in members)
    limits.check_unpacked_bytes(size, limits.MAX_UNPACKED_BYTES)
    return size


def _check_extents(content: bytes) -> None:
    """Name the far-off cell, if that is why an .xlsx file could not be read."""
    for block in _sheet_xml(content, None):
        for letters, row in _FILLED_CELL.findall(block):
            column = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1]))
            if column * int(row) > limits.MAX_SHEET_CELLS:
                raise InputError(
                    tr(
                        "A sheet reaches to the cell {cell}, so it spans more than the limit of {limit:,} "
                        "cells. Delete stray cells far from the table, or save the sheet as CSV.",
                        cell=(letters + row).decode(),
                        limit=limits.MAX_SHEET_CELLS,
                    )
                )


def _has_formulas(content: bytes) -> bool:
    return any(b"<f" in block for block in _sheet_xml(content, None))


def _check_formulas(content: bytes, sheet: str) -> None:
    """Refuse formulas that were never calculated, as they would be read as blank cells."""
    for block in _sheet_xml(content, sheet):
        for formula in _UNSAVED_FORMULA.finditer(block):
            if cell := _FORMULA_CELL.match(block, max(block.rfind(b"<c ", 0, formula.start()), 0)):
                raise InputError(
                    tr(
                        "The formula in cell {cell} of the sheet {name} has no saved value. Open the "
                        "workbook in Excel or LibreOffice and save it again, which calculates it.",
                        cell=cell[1].decode(),
                        name=quoted(sheet),
                    )
                )


def _sheet_xml(content: bytes, sheet: str | None) -> Iterator[bytes]:
    """Yield the XML of an .xlsx sheet, or of all, in overlapping blocks. Other workbooks yield nothing."""
    if not content.startswith(ZIP):
        return
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        paths = [path for path in archive.namelist() if re.fullmatch(r"xl/worksheets/[^/]+\.xml", path)]
        if sheet is not None and len(paths) > 1:
            paths = [_sheet_path(archive, sheet)]
        for path in paths:
            with archive.open(path) as file:
                block = b""
                while more := file.read(limits.MEGABYTE):
                    block = block[-10_000:] + more
                    yield block


def _sheet_path(archive: zipfile.ZipFile, sheet: str) -> str:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    entries = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
    attributes = {entry.get("name"): entry.attrib for entry in entries}[sheet]
    link = {key.rpartition("}")[2]: value for key, value in attributes.items()}["id"]
    return str(PurePosixPath("/xl", targets[link])).lstrip("/")
