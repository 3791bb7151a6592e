"""How an exported script gets rows from files other than plain tables, without svmdash's own libraries."""

import io
import re

import pandas as pd
from scipy import sparse
from scipy.io import loadmat
from sklearn.datasets import load_svmlight_file

from svmdash.io.grammar.words import tidy

ARFF_VALUE = r"""(?:'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|[^,\s{}]+)"""


def rows_from_pandas(content: bytes, sheet: str | None) -> list[list[str]]:
    """Return the rows of Parquet or of a workbook, which need pyarrow or openpyxl."""
    if content.startswith(b"PAR1"):
        frame = pd.read_parquet(io.BytesIO(content))
        rows = [list(frame.columns), *frame.astype(object).to_numpy().tolist()]
    else:
        sheets = pd.read_excel(io.BytesIO(content), None, header=None, dtype=object, keep_default_na=False)
        rows = sheets.get(sheet, max(sheets.values(), key=lambda each: each.size)).to_numpy().tolist()
    return [["" if pd.isna(cell) else tidy(str(cell)) for cell in row] for row in rows]


def rows_from_matlab(content: bytes) -> list[list[str]]:
    """Return the rows of the largest matrix, under the names x1, x2 and so on."""
    variables = [value for name, value in loadmat(io.BytesIO(content)).items() if not name.startswith("__")]
    matrix = max(variables, key=lambda each: each.shape[0] * each.shape[1])
    values = matrix.toarray() if sparse.issparse(matrix) else matrix
    names = [f"x{number + 1}" for number in range(values.shape[1])]
    return [names, *([repr(cell) for cell in row] for row in values.astype(float).tolist())]


def rows_from_libsvm(content: bytes, columns: list[str]) -> list[list[str]]:
    """Return the training table's columns, with 0 wherever an index is not written."""
    matrix = load_svmlight_file(io.BytesIO(content), zero_based=True)[0]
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
    for line in map(str.strip, body.split("\n")):
        values = [unquoted(value) for value in re.findall(ARFF_VALUE, line)]
        if line.startswith("{"):  # A sparse row leaves out zeros, and each attribute's first category.
            written = dict(zip(map(int, values[::2]), values[1::2], strict=True))
            rows.append(
                [written.get(place, unquoted(each[1] or "0")) for place, each in enumerate(attributes)]
            )
        elif line and not line.startswith("%"):
            rows.append(values)
    return rows


def without_orange_rows(rows: list[list[str]]) -> list[list[str]]:
    """Return the rows without Orange's second and third, which give kinds and roles."""
    kinds = ("c", "d", "s", "continuous", "discrete", "string")
    role = r"(?:(?:class|meta|ignore|weight|[cmiw]|\S+=\S+) ?)*"
    if len(rows) > 3 and set(rows[1]) & set(kinds) and all(re.fullmatch(role, cell) for cell in rows[2]):
        return [rows[0], *rows[3:]] if any(rows[2]) else rows
    return rows
