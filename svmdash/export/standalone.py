"""How an exported script reads and writes files. It carries this source, and the cell grammar's."""

import codecs
import csv
import gzip
import io
import re
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd

from svmdash.export.csv import guarded
from svmdash.export.standalone_formats import (
    rows_from_arff,
    rows_from_libsvm,
    rows_from_matlab,
    rows_from_pandas,
    without_orange_rows,
)
from svmdash.io.formats.libsvm import is_libsvm
from svmdash.io.grammar.columns import match_by_name, match_by_position
from svmdash.io.grammar.rules import CELLS_AS_EVIDENCE, adapted, cell_reader
from svmdash.io.grammar.words import tidy
from svmdash.io.parse.names import unique_names

MAX_LINES_ABOVE_THE_HEADER = 200


def read_cleaned(path: Path, numbers: list[str]) -> pd.DataFrame:
    """Return table.csv, whose cells need no further reading."""
    cells = pd.read_csv(path, dtype=str, keep_default_na=False, na_values=[""], skip_blank_lines=False)
    are_numbers = set(numbers)
    columns = {}
    for heading, column in cells.items():
        if tidy(heading) in are_numbers:
            columns[tidy(heading)] = column.astype(float)
        else:
            columns[tidy(heading)] = column.map(tidy, na_action="ignore").astype("str")
    return pd.DataFrame(columns)


def read_rows(path: str | Path, schema: dict[str, Any]) -> pd.DataFrame:
    """Return the features of every row of a file, read as the training table was, and its identifier."""
    for rows in ways_to_split(Path(path).read_bytes(), schema["reading"], schema["columns"]):
        positions, body = locate(rows, schema)
        if positions:
            break
    else:
        names = ", ".join(schema["rules"])
        raise ValueError(f"Cannot find these columns in {path}, in rows of equal length: {names}.")
    columns = {}
    for name, position in positions.items():
        texts = [row[position] if position < len(row) else "" for row in body]
        if name not in schema["rules"]:
            columns[name] = pd.Series(texts, dtype="str")
            continue
        distinct = list(dict.fromkeys(texts))
        rule = adapted(schema["rules"][name], distinct[:CELLS_AS_EVIDENCE])
        values = dict(zip(distinct, map(cell_reader(rule), distinct), strict=True))
        dtype = float if rule["kind"] in ("number", "date") else "str"
        columns[name] = pd.Series([values[text] for text in texts], dtype=dtype)
    return pd.DataFrame(columns)


def ways_to_split(content: bytes, reading: dict[str, Any], columns: list[str]) -> Iterator[list[list[str]]]:
    """Yield a file's rows of tidy cells, for each separator in turn. That of the training file is first."""
    content = out_of_its_archive(out_of_its_archive(content))
    if content.startswith((b"PAR1", b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        yield rows_from_pandas(content, reading.get("sheet"))
        return
    if content.startswith(b"MATLAB"):
        yield rows_from_matlab(content, columns, reading.get("sheet"))
        return
    text = decoded(content, reading.get("encoding", "utf-8")).rstrip("\r\n")
    csv.field_size_limit(2**31 - 1)
    if re.search(r"(?im)^@attribute\s", text) and re.search(r"(?im)^@data\b", text):
        yield rows_from_arff(text)
        return
    if is_libsvm(text.encode()):
        yield rows_from_libsvm(text.encode(), columns)
        return
    for separator in dict.fromkeys([reading.get("separator", ","), ",", ";", "\t", "|", " ", "\n"]):
        lines = io.StringIO(text.replace("\t", " ") if separator == " " else text, newline="")
        with suppress(csv.Error):
            if separator == "\n":
                rows = [[line] for line in lines]
            elif separator == " ":
                rows = list(csv.reader(map(str.strip, lines), delimiter=" ", skipinitialspace=True))
            else:
                rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
            yield without_orange_rows([[tidy(cell) for cell in row] for row in rows])


def out_of_its_archive(content: bytes) -> bytes:
    """Return what a .gz holds, or the largest file in a .zip. Anything else is returned as it is."""
    if content.startswith(b"\x1f\x8b"):
        return gzip.decompress(content)
    if content.startswith(b"PK\x03\x04"):
        archive = zipfile.ZipFile(io.BytesIO(content))
        if "[Content_Types].xml" not in archive.namelist() and "mimetype" not in archive.namelist():
            return archive.read(max(archive.infolist(), key=lambda member: member.file_size))
    return content


def decoded(content: bytes, encoding: str) -> str:
    if content.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return content.decode("utf-32")
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode(encoding)


def locate(rows: list[list[str]], schema: dict[str, Any]) -> tuple[dict[str, int], list[list[str]]]:
    """Return the position of each column and the rows under the header, or nothing if they do not fit."""
    features = list(schema["rules"])
    wanted = [schema["identifier"], *features] if schema["identifier"] else features
    has_a_header = False
    for top, headings in enumerate(rows[:MAX_LINES_ABOVE_THE_HEADER]):
        positions = match_by_name(wanted, schema["columns"], unique_names(headings))
        if not any(headings[position] for position in positions.values()):
            continue  # Blank cells get names such as "column 1", but make no header.
        has_a_header = True
        body = [[] if row == headings else row for row in rows[top + 1 :]]
        if set(features) <= set(positions) and not any(any(row[len(headings) :]) for row in body):
            return positions, body
    if has_a_header or not rows:
        return {}, []
    width = len(rows[-1])
    body = rows[next(top for top, row in enumerate(rows) if len(row) == width) :]
    if any(any(row) and len(row) != width for row in body):
        return {}, []
    positions = match_by_position(features, schema["columns"], schema["label"], width)
    return {name: positions[name] for name in wanted if name in positions}, body


def print_csv(frame: pd.DataFrame) -> None:
    """Print UTF-8, whatever the console's own encoding is, with formulas made inert."""
    text = frame.map(guarded).rename(columns=guarded).to_csv(index=False, lineterminator="\n")
    sys.stdout.buffer.write(text.encode())
