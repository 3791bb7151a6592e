"""This module fits an `SVC` with the sweep's own solver, which can be stopped and needs little memory.

It is used where LIBSVM would take long, or has given up.
"""

from itertools import combinations
from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.data.preprocessing import without_unused_columns
from svmdash.models.large_fits import store_solution
from svmdash.runtime.memory import MB
from svmdash.runtime.pool import run_all
from svmdash.runtime.progress import Progress
from svmdash.svm import decomposition
from svmdash.tuning.spec import ModelSpec


def own_solver_size(rows: int) -> int:
    """Return the bytes that the solver takes, beside the rows' features."""
    return 8 * min(rows, decomposition.CHUNK_ROWS) ** 2 + 100 * rows + 15 * MB


def train_with_own_solver(
    model: Pipeline, data: Dataset, spec: ModelSpec, value: Any, progress: Progress, merge: bool = False
) -> bool:
    """Fit a pipeline that ends in an `SVC`, and say whether the solver finished.

    With `merge`, each set of identical rows is counted as one heavier row.
    """
    kept = np.arange(len(data))
    counts: np.ndarray = np.ones(len(data))
    if merge:
        _, kept, counts = np.unique(labelled_row_hashes(data), return_index=True, return_counts=True)
    points = model[:-1].fit_transform(data.features, data.labels)
    if merge:
        points = points[kept]
    progress.check()
    codes = data.codes[kept]
    class_weights = spec.class_weights(data.classes, data.class_sizes)
    weights = class_weights[codes] * counts
    svm = model[-1]

    pairs = list(combinations(range(len(data.classes)), 2))
    members = [np.flatnonzero(codes == code) for code in range(len(data.classes))]
    dual = np.zeros((len(data.classes) - 1, len(codes)))
    intercepts = np.zeros(len(pairs))

    def fit_pair(number: int) -> bool:
        progress.report(number / len(pairs))
        first, last = pairs[number]
        rows = np.concatenate([members[first], members[last]])
        is_first = codes[rows] == first
        signed_weights = np.where(is_first, weights[rows], -weights[rows])
        solution = _solve(spec, value, points[rows], signed_weights, float(svm.C), progress)
        dual[np.where(is_first, last - 1, first), rows] = solution.beta
        intercepts[number] = solution.intercept
        return solution.finished

    # Two small pairs fit in the memory of one chunk. A large pair uses the pool by itself.
    if np.sort(np.bincount(codes))[-2:].sum() <= decomposition.CHUNK_ROWS // 2:
        finished = all(run_all(fit_pair, range(len(pairs)), progress, n_workers=2))
    else:
        finished = np.all([fit_pair(number) for number in range(len(pairs))]).item()

    support = np.flatnonzero(dual.any(axis=0))
    if not len(support):
        return False
    support = support[np.argsort(codes[support], kind="stable")]
    store_solution(svm, data.classes, points[support], codes[support], dual[:, support], intercepts)
    svm.support_ = support.astype(np.int32)
    svm.class_weight_ = class_weights
    svm.shape_fit_ = points.shape
    if callable(svm.kernel):
        # For a kernel given as a function, scikit-learn keeps every point and finds the vectors among them.
        svm._BaseLibSVM__Xfit = points
        svm.support_vectors_ = np.empty((0, 0))
    svm.set_params(max_iter=-1)  # Fitting it again with LIBSVM alone then reaches the same model, slowly.
    return finished


def labelled_row_hashes(data: Dataset) -> np.ndarray:
    """Return numbers that are equal for rows with the same features and class."""
    return data.row_hashes + data.codes.astype(np.uint64)


def _solve(
    spec: ModelSpec, value: Any, points: Any, signed_weights: np.ndarray, C: float, progress: Progress
) -> decomposition.Solution:
    if spec.kernel.reads_text:
        points = without_unused_columns(points)
    if not spec.kernel.is_linear:
        return decomposition.solve_in_chunks(spec.kernel, value, points, signed_weights, C, progress)
    # Moving the origin changes only the intercept, and keeps an offset from using up float32's digits.
    centre = points.mean(axis=0)
    points = points - centre
    solution = decomposition.solve_in_chunks(spec.kernel, value, points, signed_weights, C, progress)
    return solution._replace(intercept=solution.intercept - solution.beta @ points @ centre)
