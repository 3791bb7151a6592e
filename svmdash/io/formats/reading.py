"""Bytes to columns. The format is told by the content, never by the file's name."""

from dataclasses import dataclass, replace

import pyarrow as pa

from svmdash.errors import InputError
from svmdash.io.formats import orange
from svmdash.io.formats.archives import unpacked
from svmdash.io.formats.arff import is_arff, read_arff
from svmdash.io.formats.contents import Contents
from svmdash.io.formats.declared import Declared, Format
from svmdash.io.formats.encodings import as_utf8, detect_encoding
from svmdash.io.formats.libsvm import is_libsvm, read_libsvm
from svmdash.io.formats.matlab import is_matlab, read_matlab
from svmdash.io.formats.parquet import is_parquet, read_parquet
from svmdash.io.formats.text import split_text
from svmdash.io.formats.unread import refuse_unread
from svmdash.io.formats.workbooks import is_workbook, read_sheet
from svmdash.io.parse.header import find_start
from svmdash.io.parse.layout import Layout, below, lay_out
from svmdash.io.parse.names import unique_names
from svmdash.io.parse.rows import Rows
from svmdash.io.parse.transposing import looks_transposed, transposed
from svmdash.wording import listed, quoted, tr

_LARGE_TEXT = 4 * 2**20
"""For a smaller text, giving memory back to the system costs more time than the memory is worth."""


@dataclass(frozen=True)
class Options:
    """These are the keywords of `read_table` that decide the cells. None means that one is to be guessed."""

    encoding: str | None
    separator: str | None
    header: bool | None
    skip: int | None
    sheet: str | int | None
    transpose: bool
    keep_blank_rows: bool


def read_bytes(content: bytes, options: Options) -> Contents:
    content = unpacked(content)
    if is_workbook(content):
        return _read_workbook(content, options)
    if is_matlab(content):
        return as_asked(read_matlab(content, options.sheet), options)
    if is_parquet(content):
        return as_asked(read_parquet(content), options)
    refuse_unread(content)
    return _read_text(content, options)


def as_asked(contents: Contents, options: Options) -> Contents:
    """Return the contents of a format that names its own columns, transposed if that is asked for."""
    if not options.transpose:
        return contents
    if contents.format in (Format.FRAME, Format.PARQUET):
        rows = transposed(contents.headings, contents.columns)
    elif contents.format == Format.MATLAB and contents.declared.label is None:
        rows = transposed([], contents.columns)
    else:
        raise InputError(
            tr("This file says which of its values belong to a row, so it cannot be transposed.")
        )
    layout = lay_out(rows, None, header=options.header, skip=0)
    return replace(_from_transposed(contents.format, layout), sheet=contents.sheet, sheets=contents.sheets)


def _read_workbook(content: bytes, options: Options) -> Contents:
    rows, sheet, sheets = read_sheet(content, options.sheet)
    contents = _from_rows(Format.WORKBOOK, rows, None, options)
    notes = list(contents.notes)
    if options.sheet is None and len(sheets) > 1:
        notes.insert(
            0, tr("Read the sheet {name}, the largest of {names}.", name=quoted(sheet), names=listed(sheets))
        )
    return replace(contents, sheet=sheet, sheets=sheets, notes=notes)


def _read_text(content: bytes, options: Options) -> Contents:
    encoding = options.encoding or detect_encoding(content)
    notes: list[str] = []
    if options.encoding is None and not encoding.startswith("utf"):
        notes.append(
            tr("Guessed the encoding {name}; if letters look wrong, set the encoding.", name=encoding)
        )
    text = as_utf8(content, encoding)
    refuse_unread(text)
    if is_arff(text):
        contents = as_asked(read_arff(text), options)
    elif is_libsvm(text):
        contents = as_asked(read_libsvm(text), options)
    else:
        rows, separator, on_splitting = split_text(text, options.separator)
        is_large = len(text) > _LARGE_TEXT
        del text
        if is_large:  # What splitting took would add to the peak of what follows.
            pa.default_memory_pool().release_unused()
            pa.system_memory_pool().release_unused()
        notes += on_splitting
        contents = replace(_from_rows(Format.TEXT, rows, separator, options), separator=separator)
    return replace(contents, encoding=encoding, notes=[*notes, *contents.notes])


def _from_rows(format: Format, rows: Rows, separator: str | None, options: Options) -> Contents:
    if options.transpose:
        return _read_transposed(format, rows, separator, options)
    is_orange = options.header is not False and not options.skip and orange.is_orange(rows)
    layout = lay_out(
        rows,
        separator,
        header=options.header,
        skip=options.skip,
        keep_blank_rows=options.keep_blank_rows,
        header_lines=orange.HEADER_LINES if is_orange else None,
    )
    contents = _from_layout(format, layout)
    if is_orange or orange.has_flags(layout.headings):
        if is_orange:
            headings = layout.headings
            declared = orange.declared_by(rows, headings)
        else:
            headings, declared = orange.declared_by_flags(layout.headings)
        columns = [orange.with_blanks(column) for column in layout.columns]
        return replace(contents, format=Format.ORANGE, headings=headings, columns=columns, declared=declared)
    if looks_transposed(rows):
        advice = tr(
            "The samples seem to be in columns, with their classes in a row. If so, transpose the table."
        )
        return replace(contents, looks_transposed=True, notes=[advice, *contents.notes])
    return contents


def _read_transposed(format: Format, rows: Rows, separator: str | None, options: Options) -> Contents:
    """Transpose all that lies under the titles. `header` then says whether the first column holds names."""
    rows = below(rows, options.skip)
    skip = options.skip
    if skip is None:
        skip = int(rows.lines[find_start(rows, header=False).top]) - 1
    written = lay_out(rows, separator, header=True, skip=skip, header_lines=int(below(rows, skip).lines[0]))
    layout = lay_out(transposed(written.headings, written.columns), None, header=options.header, skip=0)
    contents = _from_transposed(format, layout)
    return replace(
        contents, skip=skip, ragged_lines=written.ragged_lines, notes=[*written.notes, *contents.notes]
    )


def _from_layout(format: Format, layout: Layout) -> Contents:
    return Contents(
        format,
        layout.headings,
        layout.columns,
        notes=layout.notes,
        header=layout.header,
        skip=layout.skip,
        ragged_lines=layout.ragged_lines,
    )


def _from_transposed(format: Format, layout: Layout) -> Contents:
    """The old header now names the samples, unless it held their classes."""
    contents = _from_layout(format, layout)
    first = layout.columns[0]
    if not layout.header or len(first.unique()) < len(first):
        return contents
    headings = ["sample", *layout.headings[1:]]
    return replace(contents, headings=headings, declared=Declared(meta=(unique_names(headings)[0],)))
