"""These functions fill float32 matrices with a value for each pair of rows."""

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.utils.extmath import safe_sparse_dot

from svmdash.svm.compiled import compiled
from svmdash.svm.solver import LARGEST_ENTRY

_FEW_FEATURES = 12
_TILE = 512


def squared_distances(rows: np.ndarray, columns: np.ndarray, out: np.ndarray) -> None:
    if rows.shape[1] <= _FEW_FEATURES:
        _sum_over_features(rows, columns, out, _SQUARED_DIFFERENCE)
        return
    # Centred, or a large offset would cancel the digits that matter.
    centre = columns[0]
    rows, columns = rows - centre, columns - centre
    _distances_from_products(rows, columns, rows @ columns.T, out)


def dot_products(rows: np.ndarray, columns: np.ndarray, out: np.ndarray) -> None:
    out[:, : len(columns)] = rows @ columns.T


def shifted_mean_products(rows: np.ndarray, columns: np.ndarray, out: np.ndarray) -> None:
    out[:, : len(columns)] = (rows / rows.shape[1]) @ columns.T + 1


def sparse_products(rows: csr_matrix, columns: csr_matrix, out: np.ndarray) -> None:
    out[:, : columns.shape[0]] = safe_sparse_dot(rows, columns.T.tocsr(), dense_output=True)


def chi_square_distances(rows: np.ndarray, columns: np.ndarray, out: np.ndarray) -> None:
    _sum_over_features(rows, columns, out, _CHI_SQUARE)


def absolute_distances(rows: np.ndarray, columns: np.ndarray, out: np.ndarray) -> None:
    _sum_over_features(rows, columns, out, _ABSOLUTE_DIFFERENCE)


def overlaps(rows: np.ndarray, columns: np.ndarray, out: np.ndarray) -> None:
    _sum_over_features(rows, columns, out, _SMALLER)


_SQUARED_DIFFERENCE, _ABSOLUTE_DIFFERENCE, _CHI_SQUARE, _SMALLER = range(4)


@compiled
def _sum_over_features(rows: np.ndarray, columns: np.ndarray, out: np.ndarray, term: int) -> None:
    tile, sums = np.empty((rows.shape[1], min(_TILE, len(columns)))), np.empty(_TILE)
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


@compiled
def _distances_from_products(
    rows: np.ndarray, columns: np.ndarray, products: np.ndarray, out: np.ndarray
) -> None:
    column_norms = _squared_norms(columns)
    for row, norm in enumerate(_squared_norms(rows)):
        for k in range(len(columns)):
            out[row, k] = max(norm + column_norms[k] - 2 * products[row, k], 0.0)


@compiled
def _squared_norms(points: np.ndarray) -> np.ndarray:
    norms = np.empty(len(points))
    for row in range(len(points)):
        total = 0.0
        for feature in range(points.shape[1]):
            total += points[row, feature] ** 2
        norms[row] = total
    return norms


@compiled
def decay(distances: np.ndarray, gamma: float, out: np.ndarray) -> None:
    """Write exp(−γ · distance) to `out`. It is spelled out because the C library's exp does not vectorise."""
    source, target = distances.ravel(), out.ravel()
    rate = np.float32(-min(gamma / np.log(2), 1e38))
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
def power(bases: np.ndarray, degree: float, out: np.ndarray) -> None:
    values = np.empty(bases.shape[1])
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
    for a, row in enumerate(rows):
        for b in range(len(columns)):
            out[a, b] = matrix[row, np.uint64(columns[b])]
