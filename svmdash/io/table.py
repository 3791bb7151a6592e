"""The first stage of loading: any source to named columns of cells."""

import io
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from svmdash.errors import InputError
from svmdash.io import limits
from svmdash.io.formats.declared import Declared, Format
from svmdash.io.formats.text import decode, split_text
from svmdash.io.formats.workbooks import is_workbook, read_sheet
from svmdash.io.parse.cells import is_text, matches, sample, trimmed
from svmdash.io.parse.layout import lay_out
from svmdash.io.parse.names import unique_names
from svmdash.io.parse.numbers import evident_decimal, reads_either_way
from svmdash.io.parse.splitting import WHITESPACE
from svmdash.wording import listed, quoted

Source: TypeAlias = str | os.PathLike[str] | bytes | BinaryIO | pd.DataFrame
_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "whitespace": WHITESPACE, "\\s+": WHITESPACE}


@dataclass(frozen=True, eq=False)
class Table:
    """Cells as written, and the value, given or guessed, of each option that they were read with."""

    cells: Mapping[str, pa.Array] = field(repr=False)
    """By column name. Trimmed text from a file; a DataFrame's numbers, dates and bools keep their type."""
    name: str = "table"
    encoding: str | None = None
    separator: str | None = None
    decimal: str = "."
    header: bool = True
    skip: int = 0
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    decimal_given: bool = False
    unnamed: frozenset[str] = frozenset()
    """Columns whose names were made up."""
    ragged_lines: tuple[int, ...] = ()
    """Lines that were set aside for their length."""
    format: Format = Format.TEXT
    declared: Declared = field(default_factory=Declared)
    transposed: bool = False
    looks_transposed: bool = False
    """Whether the samples seem to be in columns, so that `transpose=True` is worth offering."""

    @property
    def options(self) -> dict[str, Any]:
        """The keywords of `read_table`, as plain JSON values, that read the source in the same way again."""
        return {
            "encoding": self.encoding,
            "separator": self.separator,
            "decimal": self.decimal,
            "header": self.header,
            "skip": self.skip,
            "sheet": self.sheet,
            "transpose": self.transposed,
        }

    def lined_up(self, columns: Sequence[str]) -> "Table":
        """Return the table with those of a first table's `columns` that its format may leave unwritten."""
        return self

    def __len__(self) -> int:
        return len(next(iter(self.cells.values())))

    @property
    def columns(self) -> list[str]:
        return list(self.cells)

    def frame(self, rows: int | None = None) -> pd.DataFrame:
        """The first `rows` rows, or all of them, for showing or writing out."""
        return pa.table({name: cells[:rows] for name, cells in self.cells.items()}).to_pandas()


def read_table(
    source: Source,
    *,
    name: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    skip: int | None = None,
    sheet: str | int | None = None,
    transpose: bool = False,
    keep_blank_rows: bool = False,
) -> Table:
    """Read a path, bytes, a binary file or a DataFrame. Options left as None are guessed."""
    separator = _SEPARATOR_NAMES.get(str(separator), separator)
    _check_options(encoding, separator, decimal, header, skip)
    if isinstance(source, pd.DataFrame):
        table = replace(_from_frame(source), format=Format.FRAME)
    else:
        table = _from_bytes(file_content(source), encoding, separator, header, skip, sheet)
        path = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
        name = name or (Path(path).name if isinstance(path, str | os.PathLike) else None)
    decimal_used = decimal or _guess_decimal(table)
    notes = ["Read commas in numbers as decimal marks."] if decimal_used == "," and not decimal else []
    return replace(
        table,
        name=name or table.name,
        decimal=decimal_used,
        decimal_given=decimal is not None,
        notes=(*table.notes, *notes),
    )


def _check_options(
    encoding: object, separator: object, decimal: object, header: object, skip: object
) -> None:
    if encoding is not None and not (isinstance(encoding, str) and encoding.isprintable()):
        raise InputError("The encoding must be a name, such as utf-8 or cp1252.")
    is_mark = isinstance(separator, str) and len(separator) == 1 and separator not in "\"'\\\r\n"
    if separator is not None and not is_mark:
        raise InputError("The separator must be one character other than a quote, or “tab” or “whitespace”.")
    if decimal not in (None, ".", ","):
        raise InputError("The decimal mark must be “.” or “,”.")
    if header is not None and not isinstance(header, bool):
        raise InputError("The header must be True or False. For a header lower down, set the lines to skip.")
    if skip is not None and not (isinstance(skip, int) and skip >= 0):
        raise InputError("The lines to skip must be a whole number, 0 or more.")


def file_content(source: Source) -> bytes:
    content: object = source
    if isinstance(source, str | os.PathLike):
        if "://" in str(source):
            raise InputError("Web addresses are not fetched. Download the file, and give its path.")
        try:
            with Path(source).expanduser().open("rb") as file:
                content = file.read(limits.MAX_BYTES + 1)
        except (OSError, ValueError, RuntimeError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"Cannot open “{source}”: {cause}. Check the path.") from error
    elif hasattr(source, "read"):
        if isinstance(source, io.IOBase) and source.seekable():
            source.seek(0)  # An upload that was read before is left at its end.
        content = source.read(limits.MAX_BYTES + 1)
    if not isinstance(content, bytes | bytearray | memoryview):
        raise InputError("Give a path, a DataFrame, bytes or a file opened in binary mode.")
    limits.check_bytes(len(content))
    if not content:
        raise InputError("The file is empty. Choose one that holds a table.")
    return bytes(content)


def _from_bytes(
    content: bytes,
    encoding: str | None,
    separator: str | None,
    header: bool | None,
    skip: int | None,
    sheet: str | int | None,
) -> Table:
    sheets: tuple[str, ...] = ()
    sheet_name = None
    if is_workbook(content):
        encoding = separator = None
        rows, sheet_name, sheets = read_sheet(content, sheet)
        guessed = sheet is None and len(sheets) > 1
        notes = [f"Read the sheet {quoted(sheet_name)}, the largest of {listed(sheets)}."] if guessed else []
    else:
        guessed = encoding is None
        text, encoding = decode(content, encoding)
        rows, separator, notes = split_text(text, separator)
        if guessed and encoding == "ascii":
            encoding = "utf-8"  # It reads the same, and is the name that people expect.
        elif guessed and not encoding.startswith("utf"):
            notes.insert(0, f"Guessed the encoding {encoding}; if letters look wrong, set the encoding.")
        del text
    layout = lay_out(rows, separator, header, skip)
    return replace(
        _named(layout.headings, layout.columns, notes + layout.notes),
        encoding=encoding,
        separator=separator,
        header=layout.header,
        skip=layout.skip,
        sheet=sheet_name,
        sheets=sheets,
        ragged_lines=layout.ragged_lines,
    )


def _named(headings: list[str], columns: list[pa.Array], notes: list[str]) -> Table:
    limits.check_shape(columns=len(columns))
    names = unique_names(headings)
    pairs = list(zip(names, headings, strict=True))
    if renamed := [name for name, heading in pairs if heading and name.endswith(")") and name != heading]:
        notes = [*notes, f"Numbered repeated column names: {listed(renamed)}."]
    unnamed = frozenset(name for name, heading in pairs if not heading)
    return Table(dict(zip(names, columns, strict=True)), notes=tuple(notes), unnamed=unnamed)


def _from_frame(frame: pd.DataFrame) -> Table:
    limits.check_shape(*frame.shape)
    if frame.empty:
        raise InputError("The DataFrame is empty. Give one with rows and columns.")
    headings = [" ".join(map(str, name)) if isinstance(name, tuple) else str(name) for name in frame.columns]
    return _named([each.strip() for each in headings], [_cells_of(each) for _, each in frame.items()], [])


def _cells_of(column: pd.Series) -> pa.Array:
    if isinstance(column.dtype, pd.SparseDtype):
        column = column.sparse.to_dense()
    if column.dtype.kind == "m":
        column = column / pd.Timedelta(days=1)
    try:
        cells = pa.chunked_array(pa.table({"": pa.array(column, from_pandas=True)})[0]).combine_chunks()
    except (pa.ArrowException, OverflowError, TypeError):
        cells = pa.nulls(0)
    values = cells.type.value_type if pa.types.is_dictionary(cells.type) else cells.type
    if pa.types.is_integer(values) or pa.types.is_boolean(values) or pa.types.is_timestamp(values):
        return cells
    if pa.types.is_floating(values):
        return cells.cast(pa.float64())
    return trimmed(pa.table({"": pa.array(column.astype("str"))})[0].combine_chunks().cast(pa.string()))


def _guess_decimal(table: Table) -> str:
    if table.separator is None:
        return "."  # Real numbers in a workbook or a DataFrame have no mark of their own.
    columns = [cells for cells in table.cells.values() if is_text(cells)]
    some = pa.concat_arrays([sample(cells) for cells in columns[:: len(columns) // 50 + 1]])
    if not pc.any(pc.match_substring(some, ",")).as_py():
        return "."
    # Semicolons are what spreadsheets write where the comma is taken.
    has_commas = (reads_either_way(some) & matches(some, ",")).any()
    return evident_decimal(some) or ("," if has_commas and table.separator == ";" else ".")
