"""Ways to train a pipeline on a large table. Exported scripts carry these functions' source as it stands."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from scipy import optimize, sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.pipeline import Pipeline
from sklearn.utils.class_weight import compute_sample_weight


def train_merged(model: Pipeline, X: pd.DataFrame, y: pd.Series, class_weight: Any) -> Pipeline:
    """The exact SVM, with each set of identical rows counted as one heavier row."""
    copies = pd.util.hash_pandas_object(pd.concat([X, y], axis=1), index=False)
    _, first, distinct = np.unique(copies, return_index=True, return_inverse=True)
    weights = np.bincount(distinct, compute_sample_weight(class_weight, y))
    features = model[:-1].fit(X, y).transform(X.iloc[first])
    model[-1].fit(features, y.iloc[first], sample_weight=weights)
    return model


def train_linear(
    model: Pipeline, X: pd.DataFrame, y: pd.Series, class_weight: Any, check: Callable[[], Any] = bool
) -> Pipeline:
    """A linear SVM on the earlier steps' features, in a fraction of LinearSVC's time and memory.

    Every wrong class pays a hinge cost, with its corner rounded so that L-BFGS can minimise it.
    """
    some = np.random.default_rng(0).permutation(len(X))[:20_000]
    model[:-1].fit(X.iloc[some], y.iloc[some])
    codes, classes = pd.factorize(y, sort=True)
    costs = model[-1].C * compute_sample_weight(class_weight, y)
    chunks = []
    for start in range(0, len(X), 4096):
        check()
        rows = slice(start, start + 4096)
        chunks.append((model[:-1].transform(X.iloc[rows]).astype(np.float32), codes[rows], costs[rows]))

    # The search runs in coordinates where the cost curves about equally in every direction.
    sample, count = chunks[0][0], len(classes)
    width, basis, centre = sample.shape[1], None, np.zeros(sample.shape[1])
    if not sparse.issparse(sample) and width <= 2000:
        centre = np.sum([features.sum(axis=0, dtype=float) for features, _, _ in chunks], axis=0) / len(X)
        curvature = count * np.eye(width)
        for features, _, cost in chunks:
            check()
            features -= centre
            curvature += (features.T * cost.astype(np.float32)) @ features
        values, vectors = np.linalg.eigh(curvature)
        basis = vectors / np.sqrt(np.maximum(values, count))

    def unpack(point: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        weights = point[count:].reshape(width, count)
        return weights if basis is None else basis @ weights, point[:count] / np.sqrt(costs.sum())

    def objective(point: np.ndarray) -> tuple[float, np.ndarray]:
        check()
        weights, intercepts = unpack(point)
        total, slope, intercept_slope = count / 2 * (weights**2).sum(), count * weights, np.zeros(count)
        for features, code, cost in chunks:
            scores, own = features @ weights.astype(np.float32) + intercepts, (np.arange(len(code)), code)
            shortfall = 1.1 + scores - scores[own][:, None]
            shortfall[own] = 0
            pull = np.clip(shortfall / 0.2, 0, 1)
            total += cost @ (pull * (shortfall - 0.1 * pull)).sum(axis=1)
            pull[own] = -pull.sum(axis=1)
            slope += features.T @ (pull * cost[:, None]).astype(np.float32)
            intercept_slope += cost @ pull
        slope = slope if basis is None else basis.T @ slope
        return total, np.concatenate([intercept_slope / np.sqrt(costs.sum()), slope.ravel()])

    options = {"maxiter": 200, "ftol": 1e-6}
    found = optimize.minimize(
        objective, np.zeros((width + 1) * count), jac=True, method="L-BFGS-B", options=options
    )
    weights, intercepts = unpack(found.x)
    table = np.vstack([weights, intercepts - centre @ weights]).T
    table = table[1:] - table[:1] if count == 2 else table
    svm = model[-1]
    svm.classes_, svm.coef_, svm.intercept_ = np.asarray(classes), table[:, :-1], table[:, -1]
    return model


class Landmarks(TransformerMixin, BaseEstimator):
    """Nystroem for a kernel function of two matrices, which Nystroem would call on one pair at a time."""

    def __init__(self, kernel: Callable[..., np.ndarray], n_components: int, random_state: int) -> None:
        self.kernel, self.n_components, self.random_state = kernel, n_components, random_state

    def fit(self, X: np.ndarray, y: Any = None) -> "Landmarks":
        self.components_ = X[
            np.random.default_rng(self.random_state).permutation(len(X))[: self.n_components]
        ]
        values, vectors = np.linalg.eigh(self.kernel(self.components_, self.components_))
        self.normalization_ = vectors / np.sqrt(np.maximum(values, 1e-9))
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        return self.kernel(X, self.components_) @ self.normalization_
