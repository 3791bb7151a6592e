"""These functions train a pipeline on a large table. Exported scripts carry their source as it stands."""

from collections.abc import Callable
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from scipy import optimize, sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.pipeline import Pipeline
from sklearn.svm import SVC
from sklearn.utils.class_weight import compute_class_weight


def train_merged(model: Pipeline, X: pd.DataFrame, y: pd.Series, class_weight: Any) -> Pipeline:
    """Fit the exact SVM, with each set of identical rows counted as one heavier row."""
    copies = pd.util.hash_pandas_object(pd.concat([X, y], axis=1), index=False)
    _, first, counts = np.unique(copies, return_index=True, return_counts=True)
    features = model[:-1].fit(X, y).transform(X.iloc[first])
    # "balanced" must count the rows before they are merged.
    classes = np.unique(y)
    weights = compute_class_weight(class_weight, classes=classes, y=y)
    svm = model[-1].set_params(class_weight=dict(zip(classes, weights, strict=True)))
    svm.fit(features, y.iloc[first], sample_weight=counts.astype(float))
    svm.set_params(class_weight=class_weight)
    return model


def train_linear(
    model: Pipeline, X: pd.DataFrame, y: pd.Series, class_weight: Any, check: Callable[[], Any] = bool
) -> Pipeline:
    """Fit a linear SVM on the earlier steps' features, in a fraction of the usual time and memory.

    Each pair of classes has its own boundary, as in `SVC`. `model.converged_` says whether it finished.
    """
    some = np.random.default_rng(0).permutation(len(X))[:20_000]
    model[:-1].fit(X.iloc[some], y.iloc[some])
    classes, codes = np.unique(y, return_inverse=True)
    class_weights = compute_class_weight(class_weight, classes=classes, y=y)
    chunks = []
    for code in range(len(classes)):
        members = np.flatnonzero(codes == code)
        for start in range(0, len(members), 4096):
            check()
            features = model[:-1].transform(X.iloc[members[start : start + 4096]])
            chunks.append((code, features.astype(np.float32)))
    svm = model[-1]
    weights, intercepts, model.converged_ = minimise_hinge(chunks, svm.C * class_weights, check)

    if isinstance(svm, SVC):
        # Each pair's weights act as one support vector of its earlier class.
        firsts, lasts = np.triu_indices(len(classes), 1)
        dual = np.zeros((len(classes) - 1, len(firsts)))
        dual[lasts - 1, np.arange(len(firsts))] = 1
        vectors = sparse.csr_matrix(weights) if sparse.issparse(features) else weights
        store_solution(svm, classes, vectors, firsts, dual, intercepts)
        svm.class_weight_ = class_weights
    else:
        svm.classes_ = classes
        svm.coef_ = -weights
        svm.intercept_ = -intercepts
        svm.n_features_in_ = weights.shape[1]
    return model


def minimise_hinge(
    chunks: list[tuple[int, Any]], costs: np.ndarray, check: Callable[[], Any]
) -> tuple[np.ndarray, np.ndarray, bool]:
    """Return each pair's weights and intercept, which favour its earlier class, and whether they converged.

    A chunk is a class and some of its rows, and `costs` has each class's C. The corner of the hinge is
    rounded within 0.1 of the margin, so that L-BFGS can minimise it.
    """
    pairs = np.array(list(combinations(range(len(costs)), 2)))
    count = len(pairs)
    width = chunks[0][1].shape[1]
    sizes = np.bincount([code for code, _ in chunks], [features.shape[0] for _, features in chunks])
    intercept_scale = 1 / np.sqrt((sizes * costs)[pairs].sum(axis=1))

    # The search runs in coordinates where the cost curves about equally in every direction.
    centre = np.zeros(width)
    basis = sparse.identity(width, np.float32, "csc")
    if sparse.issparse(chunks[0][1]):
        # Hashed text leaves most columns empty, and their weights stay zero.
        is_used = np.zeros(width, bool)
        for _, features in chunks:
            is_used[features.nonzero()[1]] = True
        basis = basis[:, is_used]
    elif width <= 2000:
        centre = sum(features.sum(axis=0, dtype=float) for _, features in chunks) / sizes.sum()
        curvature = np.eye(width)
        for code, features in chunks:
            check()
            features -= centre
            curvature += 2 / len(costs) * costs[code] * (features.T @ features)
        values, vectors = np.linalg.eigh(curvature)
        basis = (vectors / np.sqrt(np.maximum(values, 1))).astype(np.float32)

    def unpack(point: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        weights = basis @ point[count:].reshape(-1, count).astype(np.float32)
        return weights, point[:count] * intercept_scale

    def objective(point: np.ndarray) -> tuple[float, np.ndarray]:
        check()
        weights, intercepts = unpack(point)
        total = np.square(weights, dtype=float).sum() / 2
        slope = weights.copy()
        intercept_slope = np.zeros(count)
        for code, features in chunks:
            own = np.flatnonzero((pairs == code).any(axis=1))
            signs = np.where(pairs[own, 0] == code, 1, -1)
            shortfall = 1.1 - signs * (features @ weights[:, own] + intercepts[own])
            pull = np.clip(shortfall / 0.2, 0, 1)
            total += costs[code] * (pull * (shortfall - 0.1 * pull)).sum()
            pull *= costs[code] * signs
            slope[:, own] -= features.T @ pull.astype(np.float32)
            intercept_slope[own] -= pull.sum(axis=0)
        return total, np.concatenate([intercept_slope * intercept_scale, (basis.T @ slope).ravel()])

    start = np.zeros((basis.shape[1] + 1) * count)
    options = {"maxiter": 300, "ftol": 1e-6}
    found = optimize.minimize(objective, start, jac=True, method="L-BFGS-B", options=options)
    weights, intercepts = unpack(found.x)
    reached_limit = found.status == 1
    return np.ascontiguousarray(weights.T, float), intercepts - centre @ weights, not reached_limit


def store_solution(
    svm: SVC, classes: np.ndarray, vectors: Any, codes: np.ndarray, dual: np.ndarray, intercepts: np.ndarray
) -> None:
    """Make `svm` predict from a solution that was found elsewhere, given in LIBSVM's layout and signs."""
    # A fit on two blank rows of each class sets up all the rest of its state.
    shape = (2 * len(classes), vectors.shape[1])
    svm.fit(sparse.csr_matrix(shape) if sparse.issparse(vectors) else np.zeros(shape), np.repeat(classes, 2))
    flip = -1 if len(classes) == 2 else 1
    svm.support_vectors_ = vectors
    svm.support_ = np.arange(len(codes), dtype=np.int32)
    svm._n_support = np.bincount(codes, minlength=len(classes)).astype(np.int32)
    if sparse.issparse(vectors):
        # LIBSVM reads the coefficients as one full block, so their zeros are stored too.
        rows, columns = np.indices(dual.shape)
        svm._dual_coef_ = sparse.csr_matrix((dual.ravel(), (rows.ravel(), columns.ravel())))
    else:
        svm._dual_coef_ = np.ascontiguousarray(dual)
    svm.dual_coef_ = flip * svm._dual_coef_
    svm._intercept_ = intercepts
    svm.intercept_ = flip * intercepts


class Landmarks(TransformerMixin, BaseEstimator):
    """This is `Nystroem` for a kernel function of two matrices, which it would call on one pair at a time."""

    def __init__(self, kernel: Callable[..., np.ndarray], n_components: int, random_state: int) -> None:
        self.kernel = kernel
        self.n_components = n_components
        self.random_state = random_state

    def fit(self, X: np.ndarray, y: Any = None) -> "Landmarks":
        rows = np.random.default_rng(self.random_state).permutation(len(X))[: self.n_components]
        self.components_ = X[rows]
        values, vectors = np.linalg.eigh(self.kernel(self.components_, self.components_))
        self.normalization_ = vectors / np.sqrt(np.maximum(values, 1e-9))
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        return self.kernel(X, self.components_) @ self.normalization_
