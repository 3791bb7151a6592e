"""Weka's ARFF, dense or sparse."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

import pandas as pd
import pyarrow as pa

# This is liac-arff, which has no wheel of its own.
from sklearn.externals import _arff as liac_arff

from svmdash.data.schema import Kind
from svmdash.errors import InputError
from svmdash.io import limits
from svmdash.io.formats.contents import Contents, kinds_by_name
from svmdash.io.formats.declared import Declared, Format
from svmdash.io.grammar.arff_lines import arff_values, without_arff_comment
from svmdash.io.parse.cells import trimmed
from svmdash.wording import quoted, tr

_OPENING = re.compile(rb"(?:\s*+%[^\n]*+)*+\s*+@(?:relation|attribute)\s", re.I)
_ATTRIBUTE = re.compile(
    r"""@attribute\s+(?:'((?:\\.|[^'\\])*)'|"((?:\\.|[^"\\])*)"|([^\s{]+))\s*(\{.*\}|[a-z]+)(.*)""", re.I
)
_KINDS = {"numeric": Kind.NUMBER, "real": Kind.NUMBER, "integer": Kind.NUMBER, "string": Kind.TEXT}
_DATE_FIELDS = {
    **{"yyyy": "%Y", "yy": "%y", "MMMM": "%B", "MMM": "%b", "MM": "%m", "M": "%m", "dd": "%d", "d": "%d"},
    **{"HH": "%H", "H": "%H", "mm": "%M", "ss": "%S", "SSS": "%f", "'": "", "\\": ""},
}
_CELLS_AT_ONCE = 200_000


@dataclass(frozen=True)
class _Attribute:
    name: str
    kind: Kind
    detail: str
    """This is a nominal attribute's values in their braces, or a date's pattern."""

    @property
    def liac_type(self) -> str:
        """liac-arff knows no dates, and cuts the fractions off `integer` values, which Weka keeps."""
        if self.kind == Kind.CATEGORY:
            return self.detail
        return "numeric" if self.kind == Kind.NUMBER else "string"


class _Lines:
    """The lines that are neither blank nor comments, with the number of the latest one."""

    def __init__(self, text: bytes) -> None:
        self._file = io.BytesIO(text)
        self.number = 0

    def __iter__(self) -> Iterator[str]:
        while line := self._file.readline():
            self.number += 1
            if written := without_arff_comment(line.strip().decode()):
                yield written


def is_arff(text: bytes) -> bool:
    return bool(_OPENING.match(text))


def read_arff(text: bytes) -> Contents:
    lines = _Lines(text)
    attributes, output = _read_attributes(lines)
    try:
        columns = _read_columns(lines, attributes)
    except InputError:
        raise
    except (liac_arff.ArffException, csv.Error, ValueError, IndexError, TypeError) as error:
        raise InputError(
            tr(
                "Line {line:,} of this ARFF file does not fit its @attribute lines. Check that it has "
                "{count:,} values, each of the declared type, and quotes around any that hold a space.",
                line=lines.number,
                count=len(attributes),
            )
        ) from error
    headings = [attribute.name for attribute in attributes]
    kinds = kinds_by_name(headings, [attribute.kind for attribute in attributes])
    return Contents(
        Format.ARFF, headings, columns, Declared(kinds, output if output in kinds else _label(kinds))
    )


def _read_attributes(lines: _Lines) -> tuple[list[_Attribute], str | None]:
    """Return the attributes, and the one that KEEL's @outputs line names."""
    attributes: list[_Attribute] = []
    output = None
    for line in lines:
        keyword = line.split()[0].lower()
        if keyword == "@data" and attributes:
            return attributes, output
        if keyword in ("@output", "@outputs"):
            output = line[len(keyword) :].strip()
        elif keyword == "@attribute":
            number = lines.number
            attributes.append(_attribute(_with_its_other_lines(line, lines), number))
            limits.check_shape(columns=len(attributes))
    raise InputError(tr("This ARFF file is incomplete: it needs @attribute lines, then a @data line."))


def _with_its_other_lines(line: str, lines: _Lines) -> str:
    """Return a whole declaration, whose list of values may run on over several lines."""
    pieces = [line]
    if "{" in line and "}" not in line and not _ATTRIBUTE.fullmatch(line):
        for more in lines:
            pieces.append(more)
            if "}" in more or more.startswith("@"):
                break
    return " ".join(pieces)


def _with_commas(line: str, width: int) -> str:
    """Return a row as liac-arff takes it, which is stricter than Weka."""
    is_plain = line.count(",") == width - 1 and "<null>" not in line
    if is_plain or line.startswith("{"):
        return line
    values = arff_values(line)
    return ",".join(values) if len(values) == width and not line.endswith("}") else line


def _attribute(line: str, number: int) -> _Attribute:
    if found := _ATTRIBUTE.fullmatch(line):
        name = re.sub(r"\\(.)", r"\1", found[1] or found[2] or found[3] or "").strip()
        declared_type = found[4].lower()
        if declared_type.startswith("{"):
            return _Attribute(name, Kind.CATEGORY, found[4])
        if declared_type == "date":
            return _Attribute(name, Kind.DATE, found[5].strip().strip("\"'"))
        if declared_type in _KINDS:
            return _Attribute(name, _KINDS[declared_type], "")
    raise InputError(
        tr(
            "Line {line:,} of this ARFF file, {text}, declares an attribute that cannot be read. "
            "Use the types numeric, string and date, or a list of values in braces.",
            line=number,
            text=quoted(line),
        )
    )


def _read_columns(lines: _Lines, attributes: list[_Attribute]) -> list[pa.Array]:
    header = [f"@attribute a{place} {each.liac_type}" for place, each in enumerate(attributes)]
    source = chain(
        ["@relation table", *header, "@data"], (_with_commas(line, len(attributes)) for line in lines)
    )
    rows = liac_arff.load(source, return_type=liac_arff.DENSE_GEN)["data"]
    types = [pa.float64() if each.kind == Kind.NUMBER else pa.string() for each in attributes]
    pieces: list[list[pa.Array]] = [[] for _ in attributes]
    count = 0
    while batch := list(islice(rows, max(100, _CELLS_AT_ONCE // len(attributes)))):
        count += len(batch)
        limits.check_dense(count, len(attributes))
        for column, values, arrow_type in zip(pieces, zip(*batch, strict=True), types, strict=True):
            column.append(pa.array(values, arrow_type, from_pandas=True))
    if not count:
        raise InputError(tr("This ARFF file has no rows under its @data line."))
    return [_finished(pa.concat_arrays(pieces.pop(0)), attribute) for attribute in attributes]


def _finished(cells: pa.Array, attribute: _Attribute) -> pa.Array:
    if attribute.kind == Kind.NUMBER:
        return cells
    if attribute.kind == Kind.DATE and attribute.detail:
        pattern = re.sub(
            "|".join(map(re.escape, _DATE_FIELDS)), lambda field: _DATE_FIELDS[field[0]], attribute.detail
        )
        try:
            return pa.array(pd.to_datetime(cells.to_pylist(), format=pattern))
        except (ValueError, re.error):
            pass  # Dates in a rarer pattern are read as those of a CSV file are.
    return trimmed(cells)


def _label(kinds: dict[str, Kind]) -> str | None:
    """Weka takes the last attribute, but its text filters move the one called class to the front."""
    for name, kind in kinds.items():
        if kind == Kind.CATEGORY and name.strip("@_").lower() == "class":
            return name
    last = list(kinds)[-1]
    return last if kinds[last] in (Kind.CATEGORY, Kind.NUMBER) else None
