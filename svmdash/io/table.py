"""The first stage of loading: any source to named columns of cells."""

import io
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from numbers import Integral
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

import pandas as pd
import pyarrow as pa

from svmdash.errors import InputError
from svmdash.io import limits
from svmdash.io.allocator import spare_address_space
from svmdash.io.formats.contents import Contents
from svmdash.io.formats.declared import Declared, Format
from svmdash.io.formats.frames import read_frame
from svmdash.io.formats.libsvm import with_indices
from svmdash.io.formats.matlab import with_width_of
from svmdash.io.formats.reading import Options, as_asked, read_bytes
from svmdash.io.parse.cells import holds_any, is_text, lengths, matches, sample
from svmdash.io.parse.names import unique_names
from svmdash.io.parse.numbers import evident_decimal, reads_either_way
from svmdash.io.parse.splitting import NO_SEPARATOR, WHITESPACE
from svmdash.wording import listed, tr

Source: TypeAlias = str | os.PathLike[str] | bytes | BinaryIO | pd.DataFrame
_SEPARATOR_NAMES = {
    "tab": "\t",
    "\\t": "\t",
    "whitespace": WHITESPACE,
    "\\s+": WHITESPACE,
    "none": NO_SEPARATOR,
}


@dataclass(frozen=True, eq=False)
class Table:
    """A table holds cells as written, and the value, given or guessed, of each option they were read with."""

    cells: Mapping[str, pa.Array] = field(repr=False)
    """Each column is trimmed text, or keeps the type of numbers, dates or bools that its source gave it."""
    name: str = "table"
    encoding: str | None = None
    separator: str | None = None
    decimal: str = "."
    header: bool = True
    skip: int = 0
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    """These are the sheets of a workbook, or the matrices of a MATLAB file."""
    notes: tuple[str, ...] = ()
    decimal_given: bool = False
    unnamed: frozenset[str] = frozenset()
    """The names of these columns were made up."""
    ragged_lines: tuple[int, ...] = ()
    """These lines were set aside for their length."""
    format: Format = Format.TEXT
    declared: Declared = field(default_factory=Declared)
    transposed: bool = False
    looks_transposed: bool = False
    """This says that the samples seem to be in columns, so that `transpose=True` is worth offering."""

    def __len__(self) -> int:
        return len(next(iter(self.cells.values())))

    @property
    def columns(self) -> list[str]:
        return list(self.cells)

    @property
    def nbytes(self) -> int:
        """The memory that the cells take, which for a compressed file can be far more than its size."""
        return sum(cells.nbytes for cells in self.cells.values())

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
        """Return the table with a first table's `columns`, where its format numbers them and names none."""
        if self.format == Format.MATLAB:
            return replace(self, cells=with_width_of(self.cells, columns))
        if self.format != Format.LIBSVM:
            return self
        cells, notes = with_indices(self.cells, columns)
        return replace(self, cells=cells, notes=(*self.notes, *notes))

    def frame(self, rows: int | None = None) -> pd.DataFrame:
        """Return the first `rows` rows, or all of them, for showing or writing out."""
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
    """Read the cells of a table, without deciding what they mean.

    Parameters
    ----------
    source : path, bytes, binary file or DataFrame
        Its format is told by its content; docs/files.md lists the formats.
    name, encoding, separator, decimal, header, skip, sheet
        These are as for `load`. One left as None is guessed, and one that the format lacks is ignored.
    transpose : bool
        Read a table that has a sample in each column.
    keep_blank_rows : bool
        Give every line under the header a row, so that predictions line up with the file.

    Returns
    -------
    Table

    Examples
    --------
    >>> read_table(b"size;kind\\n1,5;a\\n2,5;b").options["decimal"]
    ','
    """
    if isinstance(separator, str):
        separator = _SEPARATOR_NAMES.get(separator, separator)
    _check_text_options(name, encoding, separator, decimal)
    _check_layout_options(header, skip, sheet, transpose, keep_blank_rows)
    options = Options(
        encoding=encoding,
        separator=separator,
        header=header,
        skip=None if skip is None else int(skip),
        sheet=int(sheet) if isinstance(sheet, Integral) else sheet,
        transpose=transpose,
        keep_blank_rows=keep_blank_rows,
    )
    spare_address_space()
    if isinstance(source, pd.DataFrame):
        has_row_names = transpose and not pd.api.types.is_integer_dtype(source.index)
        frame = source.reset_index(allow_duplicates=True) if has_row_names else source
        contents = as_asked(read_frame(frame), options)
    else:
        contents = read_bytes(file_content(source), options)
    return _table_of(contents, name or _name_of(source), decimal, transpose)


def _check_text_options(name: object, encoding: object, separator: object, decimal: object) -> None:
    if name is not None and not isinstance(name, str):
        raise InputError(tr("The name of the table must be text."))
    if encoding is not None and not (isinstance(encoding, str) and encoding and encoding.isprintable()):
        raise InputError(tr("The encoding must be a name, such as utf-8 or cp1252."))
    is_mark = isinstance(separator, str) and len(separator) == 1 and separator not in "\"'\\\r\0"
    if separator is not None and not (is_mark and not "\ud800" <= str(separator) <= "\udfff"):
        raise InputError(
            tr("The separator must be one character other than a quote, or “tab”, “whitespace” or “none”.")
        )
    if decimal is not None and not (isinstance(decimal, str) and decimal in (".", ",")):
        raise InputError(tr("The decimal mark must be “.” or “,”."))


def _check_layout_options(
    header: object, skip: object, sheet: object, transpose: object, keep_blank_rows: object
) -> None:
    if header is not None and not isinstance(header, bool):
        raise InputError(
            tr("The header must be True or False. For a header lower down, set the lines to skip.")
        )
    if skip is not None and not (_is_integer(skip) and int(str(skip)) >= 0):
        raise InputError(tr("The lines to skip must be a whole number, 0 or more."))
    if sheet is not None and not (isinstance(sheet, str) or _is_integer(sheet)):
        raise InputError(tr("The sheet must be a name or a position."))
    for option, value in (("transpose", transpose), ("keep_blank_rows", keep_blank_rows)):
        if not isinstance(value, bool):
            raise InputError(tr("The option {option} must be True or False.", option=option))


def _is_integer(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def file_content(source: Source) -> bytes:
    """Return the bytes of a path or a binary file, within the limit on size."""
    content: object = source
    if isinstance(source, str | os.PathLike) and "://" in str(source):
        raise InputError(tr("Web addresses are not fetched. Download the file, and give its path."))
    try:
        if isinstance(source, str | os.PathLike):
            content = _read_path(Path(source).expanduser())
        elif hasattr(source, "read") and not isinstance(source, io.TextIOBase):
            if isinstance(source, io.IOBase) and source.seekable():
                source.seek(0)  # An upload that was read before is left at its end.
            content = _read_to_limit(source)
    except (OSError, ValueError, RuntimeError, TypeError, EOFError) as error:
        raise InputError(
            tr(
                "Cannot open “{path}”: {cause}. Check the path.",
                path=str(source) if isinstance(source, str | os.PathLike) else _name_of(source),
                cause=getattr(error, "strerror", None) or str(error),
            )
        ) from error
    if not isinstance(content, bytes | bytearray | memoryview):
        raise InputError(tr("Give a path, a DataFrame, bytes or a file opened in binary mode."))
    limits.check_bytes(len(content))
    if not content:
        raise InputError(tr("The file is empty. Choose one that holds a table."))
    return bytes(content)


def _read_path(path: Path) -> bytes:
    if path.is_file() and path.stat().st_size <= limits.MAX_BYTES:
        return path.read_bytes()
    with path.open("rb") as file:
        return _read_to_limit(file)


def _read_to_limit(file: Any) -> bytes:
    """Read in blocks, as asking for the whole limit at once would reserve that much memory."""
    content = io.BytesIO()
    while content.tell() <= limits.MAX_BYTES and (block := file.read(limits.MEGABYTE)):
        content.write(block)
    return content.getvalue()


def _name_of(source: Source) -> str:
    path = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    return Path(path).name if isinstance(path, str | os.PathLike) else "table"


def _table_of(contents: Contents, name: str, decimal: str | None, transposed: bool) -> Table:
    limits.check_shape(columns=len(contents.columns))
    names = unique_names(contents.headings)
    written = dict(zip(names, contents.headings, strict=True))
    notes = list(contents.notes)
    renamed = [each for each in names if written[each] not in ("", each) and each.endswith(")")]
    if renamed:
        notes.append(tr("Numbered repeated column names: {names}.", names=listed(renamed)))
    decimal_used = decimal or _guess_decimal(contents)
    if decimal is None and decimal_used == ",":
        notes.append(tr("Read commas in numbers as decimal marks."))
    return Table(
        cells=dict(zip(names, contents.columns, strict=True)),
        name=name,
        encoding=contents.encoding,
        separator=contents.separator,
        decimal=decimal_used,
        header=contents.header,
        skip=contents.skip,
        sheet=contents.sheet,
        sheets=contents.sheets,
        notes=tuple(notes),
        decimal_given=decimal is not None,
        unnamed=frozenset(each for each in names if not written[each]),
        ragged_lines=contents.ragged_lines,
        format=contents.format,
        declared=contents.declared,
        transposed=transposed,
        looks_transposed=contents.looks_transposed,
    )


def _guess_decimal(contents: Contents) -> str:
    if contents.separator is None:
        return "."  # Real numbers in a workbook or a DataFrame have no mark of their own.
    columns = [cells for cells in contents.columns if is_text(cells)]
    some = pa.concat_arrays([sample(cells) for cells in columns[:: len(columns) // 50 + 1]])
    if not holds_any(some, ","):
        return "."
    some = some.filter(lengths(some) < 50)  # Longer cells are not numbers.
    # Semicolons are what spreadsheets write where the comma is taken.
    has_commas = (reads_either_way(some) & matches(some, ",")).any()
    return evident_decimal(some) or ("," if has_commas and contents.separator == ";" else ".")
