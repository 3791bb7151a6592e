"""A matrix of features and a vector of labels, as columns."""

import numpy as np
import pyarrow as pa

from svmdash.io.parse.numbers import is_whole


def feature_name(index: int) -> str:
    return f"x{index}"


def feature_columns(matrix: np.ndarray) -> list[pa.Array]:
    """Return the columns, which share the memory of a matrix in column order."""
    if matrix.dtype.kind == "f":
        matrix = matrix.astype(np.float64, copy=False)
    return [pa.array(column, from_pandas=True) for column in np.asfortranarray(matrix).T]


def label_column(labels: np.ndarray) -> pa.Array:
    if labels.dtype.kind == "U":
        return pa.array([label.strip() for label in labels.tolist()], pa.string())
    labels = labels.astype(np.float64)
    column = pa.array(labels, from_pandas=True)
    if is_whole(labels[~np.isnan(labels)]):
        return column.cast(pa.int64())
    return column
