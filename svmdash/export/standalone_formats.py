"""How an exported script gets rows from files other than plain tables, without svmdash's own libraries."""

import io
import math
import re
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

import pandas as pd
from scipy import sparse
from scipy.io import loadmat
from sklearn.datasets import load_svmlight_file

from svmdash.io.formats.libsvm import with_libsvm_labels
from svmdash.io.formats.matlab import TEST_NAME, VALIDATION_NAME, is_named_as_features
from svmdash.io.formats.orange import ORANGE_KINDS, flagged_heading, has_flags
from svmdash.io.grammar.arff_lines import ARFF_VALUE, arff_values, without_arff_comment
from svmdash.io.grammar.words import tidy


def rows_from_pandas(content: bytes, sheet: str | None) -> list[list[str]]:
    """Return the rows of Parquet or of a workbook, which need pyarrow or openpyxl."""
    if content.startswith(b"PAR1"):
        frame = pd.read_parquet(io.BytesIO(content))
        if any(frame.index.names):
            frame = frame.reset_index()
        rows = [list(frame.columns), *frame.astype(object).to_numpy().tolist()]
    else:
        sheets = pd.read_excel(io.BytesIO(content), None, header=None, dtype=object, keep_default_na=False)
        rows = sheets.get(sheet, max(sheets.values(), key=lambda each: each.size)).to_numpy().tolist()
    return [[typed_cell_text(cell) for cell in row] for row in rows]


def typed_cell_text(cell: Any) -> str:
    """Return a cell that has a type of its own as text. A length of time is a number of days."""
    if pd.isna(cell):
        return ""
    if isinstance(cell, timedelta):
        cell = cell / timedelta(days=1)
    return tidy(cell.decode() if isinstance(cell, bytes) else str(cell))


def matrices_in(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Yield a MATLAB variable if it is a matrix of numbers, or else those among a struct's fields."""
    if value.dtype.names and value.size == 1:
        for field in value.dtype.names:
            yield from matrices_in(f"{name}.{field}", value[field].item())
    elif value.dtype.kind in "biuf" and value.ndim == 2:
        yield name, value


def rows_from_matlab(content: bytes, columns: list[str], sheet: str | None) -> list[list[str]]:
    """Return the rows of the training matrix and then of any validation matrix, as x1, x2 and so on."""
    width = sum(bool(re.fullmatch(r"x\d+", name)) for name in columns)
    matrices: dict[str, Any] = {}
    for name, value in loadmat(io.BytesIO(content)).items():
        if not name.startswith("__"):
            matrices.update(matrices_in(name, value))
    if not matrices:
        return []

    def claim(name: str) -> tuple[bool, bool, bool, bool, int]:
        shape = matrices[name].shape
        is_held_out = VALIDATION_NAME.search(name) or TEST_NAME.search(name)
        return name == sheet, width in shape, is_named_as_features(name), not is_held_out, math.prod(shape)

    def rows_of(name: str) -> Any:
        values = matrices[name].toarray() if sparse.issparse(matrices[name]) else matrices[name]
        has_samples_in_columns = values.shape[0] == width != values.shape[1] and len(columns) > width
        return (values.T if has_samples_in_columns else values).astype(float)

    chosen = max(matrices, key=claim)
    values = rows_of(chosen)
    if values.shape[1] > width:
        return []
    rows = values.tolist()
    validation = [name for name in matrices if VALIDATION_NAME.search(name) and name != chosen]
    if len(validation) > 1 and chosen != sheet:  # Rows to validate on come with their labels.
        more = rows_of(max(validation, key=claim))
        rows += more.tolist() if more.shape[1] == values.shape[1] else []
    names = [f"x{number + 1}" for number in range(values.shape[1])]
    return [names, *([repr(cell) for cell in row] for row in rows)]


def rows_from_libsvm(content: bytes, columns: list[str]) -> list[list[str]]:
    """Return the training table's columns, with 0 wherever an index is not written."""
    matrix = load_svmlight_file(io.BytesIO(with_libsvm_labels(content)), zero_based=True)[0]
    indices = [int(name[1:]) for name in columns if re.fullmatch(r"x\d+", name)]
    matrix.resize(matrix.shape[0], max(indices, default=0) + 1)
    rows = matrix[:, indices].toarray().tolist()
    return [[f"x{index}" for index in indices], *([repr(cell) for cell in row] for row in rows)]


def rows_from_arff(text: str) -> list[list[str]]:
    def unquoted(value: str) -> str:
        if value[0] in "'\"":
            value = re.sub(
                r"\\(.)", lambda found: {"n": "\n", "t": "\t", "r": "\r"}.get(found[1], found[1]), value[1:-1]
            )
        return tidy(value)

    head, body = re.split(r"(?im)^@data\b", text, maxsplit=1)
    attributes = re.findall(rf"(?im)^\s*@attribute\s+({ARFF_VALUE})\s*(?:\{{\s*({ARFF_VALUE}))?", head)
    rows = [[unquoted(name) for name, _ in attributes]]
    for line in map(without_arff_comment, map(str.strip, body.split("\n"))):
        values = [unquoted(value) for value in arff_values(line)]
        if line.startswith("{"):  # A sparse row leaves out zeros, and each attribute's first category.
            written = dict(zip(map(int, values[::2]), values[1::2], strict=True))
            rows.append(
                [written.get(place, unquoted(each[1] or "0")) for place, each in enumerate(attributes)]
            )
        elif line:
            rows.append(values)
    return rows


def without_orange_rows(rows: list[list[str]]) -> list[list[str]]:
    """Return the rows without Orange's kinds and roles: its second and third rows, or flags before names."""
    if rows and has_flags(rows[0]):
        return [[flagged_heading(cell)[0] for cell in rows[0]], *rows[1:]]
    role = r"(?:(?:class|meta|ignore|weight|[cmiw]|\S+=\S+) ?)*"
    if len(rows) <= 3 or ORANGE_KINDS.keys().isdisjoint(rows[1]):
        return rows
    has_kinds = all(cell in ORANGE_KINDS or " " in cell or not cell for cell in rows[1])
    if has_kinds and all(re.fullmatch(role, cell) for cell in rows[2]):
        return [rows[0], *rows[3:]]
    return rows
