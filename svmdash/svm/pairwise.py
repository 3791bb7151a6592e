"""These functions fill float32 matrices with a value for each pair of rows."""

from math import log
from typing import Any

import numpy as np

from svmdash.svm.compiled import compiled, with_stand_in
from svmdash.svm.solver import LARGEST_ENTRY

_FEW_FEATURES = 12
_TILE = 512
_PRODUCT_TILE = 1024


def squared_distances(rows: np.ndarray, columns: np.ndarray, out: np.ndarray) -> None:
    if rows.shape[1] <= _FEW_FEATURES:
        _sum_over_features(rows, columns, out, _SQUARED_DIFFERENCE)
        return
    # Centred, or a large offset would cancel the digits that matter.
    centre = columns[0]
    rows = rows - centre
    row_norms = _squared_norms(rows)
    for left in range(0, len(columns), _PRODUCT_TILE):
        tile = columns[left : left + _PRODUCT_TILE] - centre
        _distances_from_products(row_norms, _squared_norms(tile), rows @ tile.T, out, left)


def dot_products(rows: np.ndarray, columns: np.ndarray, out: np.ndarray) -> None:
    out[:, : len(columns)] = rows @ columns.T


def shifted_mean_products(rows: np.ndarray, columns: np.ndarray, out: np.ndarray) -> None:
    out[:, : len(columns)] = (rows / rows.shape[1]) @ columns.T + 1


def sparse_products(rows: Any, columns: Any, out: np.ndarray) -> None:
    from sklearn.utils.extmath import safe_sparse_dot  # The process that compiles the loops does without it.

    out[:, : columns.shape[0]] = safe_sparse_dot(rows, columns.T.tocsr(), dense_output=True)


def chi_square_distances(rows: np.ndarray, columns: np.ndarray, out: np.ndarray) -> None:
    _sum_over_features(rows, columns, out, _CHI_SQUARE)


def absolute_distances(rows: np.ndarray, columns: np.ndarray, out: np.ndarray) -> None:
    _sum_over_features(rows, columns, out, _ABSOLUTE_DIFFERENCE)


def overlaps(rows: np.ndarray, columns: np.ndarray, out: np.ndarray) -> None:
    _sum_over_features(rows, columns, out, _SMALLER)


_SQUARED_DIFFERENCE, _ABSOLUTE_DIFFERENCE, _CHI_SQUARE, _SMALLER = range(4)


def _sum_over_features(rows: np.ndarray, columns: np.ndarray, out: np.ndarray, term: int) -> None:
    tile = np.empty((rows.shape[1], min(_TILE, len(columns))))
    # One layout, so that the loop is compiled once.
    rows = np.require(rows, float, ["C", "W"])
    columns = np.require(columns, float, ["C", "W"])
    _sum_in_tiles(rows, columns, out, term, tile, np.empty(_TILE))


@compiled
def _sum_in_tiles_loop(
    rows: np.ndarray, columns: np.ndarray, out: np.ndarray, term: int, tile: np.ndarray, sums: np.ndarray
) -> None:
    for start in range(0, len(columns), _TILE):
        width = min(_TILE, len(columns) - start)
        for k in range(width):
            for feature in range(rows.shape[1]):
                tile[feature, k] = columns[start + k, feature]
        for row in range(len(rows)):
            for k in range(width):
                sums[k] = 0
            for feature in range(rows.shape[1]):
                x = rows[row, feature]
                if term == _SQUARED_DIFFERENCE:
                    for k in range(width):
                        sums[k] += (x - tile[feature, k]) ** 2
                elif term == _ABSOLUTE_DIFFERENCE:
                    for k in range(width):
                        sums[k] += abs(x - tile[feature, k])
                elif term == _CHI_SQUARE:
                    for k in range(width):
                        sums[k] += (x - tile[feature, k]) ** 2 / max(x + tile[feature, k], 1e-300)
                elif x > 0:
                    for k in range(width):
                        sums[k] += min(x, tile[feature, k])
            for k in range(width):
                out[row, np.uint64(start + k)] = sums[k]


def _squared_norms(points: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", points, points)


@compiled
def _distances_from_products_loop(
    row_norms: np.ndarray, column_norms: np.ndarray, products: np.ndarray, out: np.ndarray, left: int
) -> None:
    for row in range(len(row_norms)):
        norm = row_norms[row]
        for k in range(len(column_norms)):
            out[row, np.uint64(left + k)] = max(norm + column_norms[k] - 2 * products[row, k], 0.0)


def decay(distances: np.ndarray, gamma: float, out: np.ndarray) -> None:
    """Write exp(−γ · distance) to `out`, which must be contiguous."""
    _exp2(distances.ravel(), np.float32(-min(gamma / log(2), 1e38)), out.ravel())


@compiled
def _exp2_loop(source: np.ndarray, rate: np.float32, target: np.ndarray) -> None:
    """Write 2 to the power rate · source. It is spelled out because the C library's does not vectorise."""
    for k in range(len(source)):
        # The floor keeps slow denormal numbers out of the matrix.
        power = max(source[k] * rate, np.float32(-64))
        whole = np.rint(power)
        x = power - whole
        series = np.float32(1.5252733804059840e-05)  # Taylor's for 2ˣ: (ln 2)ⁿ / n!, from n = 7 down
        series = series * x + np.float32(1.5403530393381610e-04)
        series = series * x + np.float32(1.3333558146428443e-03)
        series = series * x + np.float32(9.6181291076284772e-03)
        series = series * x + np.float32(5.5504108664821580e-02)
        series = series * x + np.float32(2.4022650695910071e-01)
        series = series * x + np.float32(6.9314718055994531e-01)
        series = series * x + np.float32(1)
        target[k] = series * np.int32((np.int32(whole) + 127) << 23).view(np.float32)


@compiled
def _power_loop(bases: np.ndarray, degree: float, out: np.ndarray, values: np.ndarray) -> None:
    for row in range(len(bases)):
        for k in range(len(values)):
            values[k] = 1.0
        for _ in range(int(degree)):
            for k in range(len(values)):
                values[k] = min(max(values[k] * bases[row, k], -LARGEST_ENTRY), LARGEST_ENTRY)
        for k in range(len(values)):
            out[row, k] = values[k]


@compiled
def select(matrix: np.ndarray, rows: np.ndarray, columns: np.ndarray, out: np.ndarray) -> None:
    for a in range(len(rows)):
        row = rows[a]
        for b in range(len(columns)):
            out[a, b] = matrix[row, np.uint64(columns[b])]


def power(bases: np.ndarray, degree: float, out: np.ndarray) -> None:
    _power(bases, degree, out, np.empty(bases.shape[1]))


def _sum_in_tiles_with_numpy(
    rows: np.ndarray, columns: np.ndarray, out: np.ndarray, term: int, *_: object
) -> None:
    terms: dict[int, Any] = {
        _SQUARED_DIFFERENCE: lambda x, y: (x - y) ** 2,
        _ABSOLUTE_DIFFERENCE: lambda x, y: np.abs(x - y),
        _CHI_SQUARE: lambda x, y: (x - y) ** 2 / np.maximum(x + y, 1e-300),
        _SMALLER: np.minimum,
    }
    out[:, : len(columns)] = sum(terms[term](x[:, None], y) for x, y in zip(rows.T, columns.T, strict=True))


def _distances_with_numpy(
    row_norms: np.ndarray, column_norms: np.ndarray, products: np.ndarray, out: np.ndarray, left: int
) -> None:
    distances = row_norms[:, None] + column_norms - 2 * products
    out[:, left : left + len(column_norms)] = np.maximum(distances, 0)


def _exp2_with_numpy(source: np.ndarray, rate: np.float32, target: np.ndarray) -> None:
    target[:] = np.exp2(np.maximum(source * np.float64(rate), -64))


def _power_with_numpy(bases: np.ndarray, degree: float, out: np.ndarray, *_: object) -> None:
    with np.errstate(over="ignore"):
        out[:] = np.clip(bases.astype(float) ** int(degree), -LARGEST_ENTRY, LARGEST_ENTRY)


_sum_in_tiles = with_stand_in(_sum_in_tiles_loop, _sum_in_tiles_with_numpy)
_distances_from_products = with_stand_in(_distances_from_products_loop, _distances_with_numpy)
_exp2 = with_stand_in(_exp2_loop, _exp2_with_numpy)
_power = with_stand_in(_power_loop, _power_with_numpy)
