"""The one writer of CSV, whose files are safe to open in a spreadsheet."""

import re

import pandas as pd

from svmdash.data.dataset import Dataset
from svmdash.io.grammar.words import FORMULA_START
from svmdash.io.parse.numbers import PLAIN_NUMBER

# Where the list separator is a semicolon, a spreadsheet starts a new cell after each one, quoted or not.
_BEFORE_A_FORMULA = re.compile(rf"(^|;)(?={FORMULA_START})")


def csv_bytes(frame: pd.DataFrame, index: bool = False) -> bytes:
    """Return UTF-8 CSV. Text that would run as a formula gains an apostrophe, which `load` removes."""
    safe = frame.copy(deep=False)
    for position, dtype in enumerate(frame.dtypes):
        if dtype.kind not in "biufmM":
            safe.isetitem(position, frame.iloc[:, position].astype(object).map(guarded))
    safe.columns = _guarded_axis(frame.columns)
    if index:
        safe.index = _guarded_axis(frame.index)
    text = safe.to_csv(index=index, lineterminator="\r\n")
    # Without a byte-order mark, Excel reads UTF-8 as the local code page.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig", errors="replace")


def dataset_csv(data: Dataset) -> bytes:
    return csv_bytes(pd.concat([data.features, data.labels], axis=1))


def guarded(cell: object) -> object:
    """Return a cell with an apostrophe before each part that a spreadsheet would run as a formula."""
    if isinstance(cell, str) and _BEFORE_A_FORMULA.search(cell) and not re.fullmatch(PLAIN_NUMBER, cell):
        return _BEFORE_A_FORMULA.sub(r"\1'", cell)
    return cell


def _guarded_axis(axis: pd.Index) -> pd.Index:
    if isinstance(axis, pd.MultiIndex):
        axis = axis.set_levels([_guarded_axis(level) for level in axis.levels])
    else:
        axis = pd.Index([guarded(each) for each in axis], name=axis.name, dtype=object, tupleize_cols=False)
    return axis.set_names([guarded(name) for name in axis.names])
