"""The one writer of CSV, whose files are safe to open in a spreadsheet."""

import re

import pandas as pd

from svmdash.data.dataset import Dataset
from svmdash.io.parse.cells import FORMULA_START
from svmdash.io.parse.numbers import PLAIN_NUMBER

_FORMULA = re.compile(FORMULA_START)
_NUMBER = re.compile(PLAIN_NUMBER)


def csv_bytes(frame: pd.DataFrame, index: bool = False) -> bytes:
    """UTF-8 CSV. Text that would run as a formula gains a leading apostrophe, which `load` removes."""
    safe = frame.copy(deep=False)
    for position, dtype in enumerate(frame.dtypes):
        if dtype.kind not in "biufmM":
            safe.isetitem(position, frame.iloc[:, position].astype(object).map(_inert))
    safe.columns = _inert_axis(frame.columns)
    if index:
        safe.index = _inert_axis(frame.index)
    text = safe.to_csv(index=index, lineterminator="\r\n")
    # Without a byte-order mark, Excel reads UTF-8 as the local code page.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig", errors="replace")


def dataset_csv(data: Dataset) -> bytes:
    return csv_bytes(pd.concat([data.features, data.labels], axis=1))


def _inert(cell: object) -> object:
    if isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell):
        return "'" + cell
    return cell


def _inert_axis(axis: pd.Index) -> pd.Index:
    if isinstance(axis, pd.MultiIndex):
        axis = axis.set_levels([_inert_axis(level) for level in axis.levels])
    else:
        axis = pd.Index([_inert(each) for each in axis], name=axis.name, dtype=object, tupleize_cols=False)
    return axis.set_names([_inert(name) for name in axis.names])
