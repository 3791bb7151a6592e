"""Where LIBSVM gives up, the sweep's own solver finishes the fit. Its Newton steps make the difference."""

from itertools import combinations
from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.data.preprocessing import without_unused_columns
from svmdash.models.large_fits import store_solution
from svmdash.runtime.progress import Progress
from svmdash.svm.smo import working_set
from svmdash.svm.solver import solve_path
from svmdash.tuning.spec import ModelSpec


def train_with_own_solver(
    model: Pipeline, data: Dataset, spec: ModelSpec, value: Any, progress: Progress
) -> bool:
    """Fit a pipeline that ends in an `SVC` with a built-in kernel, and say whether the solver finished."""
    order = np.argsort(data.codes, kind="stable")
    codes = data.codes[order]
    points = model[:-1].fit_transform(data.features, data.labels)[order]
    weights = spec.problem(data.classes, codes)[1]
    svm = model[-1]
    pairs = list(combinations(range(len(data.classes)), 2))
    dual = np.zeros((len(data.classes) - 1, len(codes)))
    intercepts = np.zeros(len(pairs))
    finished = True
    for number, (first, last) in enumerate(pairs):
        rows = np.flatnonzero((codes == first) | (codes == last))
        is_first = codes[rows] == first
        members = points[rows]
        if spec.kernel.reads_text:
            members = without_unused_columns(members)
        if spec.kernel.is_linear:
            centre = members.mean(axis=0)
            members = members - centre
        gram = spec.kernel.gram(members, members, value)
        signed_weights = np.where(is_first, weights[rows], -weights[rows])
        path = solve_path(gram, signed_weights, np.array([svm.C]), working_set(len(rows)), progress.flag)
        progress.check()
        dual[np.where(is_first, last - 1, first), rows] = path.beta[0]
        intercepts[number] = path.intercept[0]
        if spec.kernel.is_linear:
            intercepts[number] -= path.beta[0] @ members @ centre
        finished &= bool(path.finished[0])
    support = np.flatnonzero(dual.any(axis=0))
    if not len(support):
        return False
    store_solution(svm, data.classes, points[support], codes[support], dual[:, support], intercepts)
    svm.support_ = order[support].astype(np.int32)
    svm.class_weight_ = spec.class_weights(data.classes, data.class_sizes)
    svm.shape_fit_ = points.shape
    svm.set_params(max_iter=-1)  # Fitting it again with LIBSVM alone then reaches the same model, slowly.
    return finished
