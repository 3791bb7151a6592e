"""This module learns how much each column matters. Exported scripts carry its source as it stands."""

from abc import ABC, abstractmethod
from typing import Self

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.metrics.pairwise import euclidean_distances
from sklearn.tree import ExtraTreeRegressor

MAX_ROWS = 1000


class ColumnWeights(OneToOneFeatureMixin, TransformerMixin, BaseEstimator, ABC):
    """Multiply each standardised column by a weight that is learned from the labels.

    The squared weights are in proportion to the columns' importances, and average 1.
    """

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        codes = np.unique(np.asarray(y), return_inverse=True)[1]
        rows = self._sample(codes)
        targets = np.eye(codes.max() + 1)[codes[rows]]
        if targets.shape[1] == 2:
            targets = targets[:, :1].copy()  # The second says nothing more.
        squares = self._importances(np.asarray(X, dtype=float)[rows], targets)
        self.n_features_in_ = len(squares)
        self.weights_ = np.sqrt(squares / squares.mean()) if squares.any() else np.ones(len(squares))
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        return X * self.weights_

    def _sample(self, codes: np.ndarray) -> np.ndarray:
        """Return evenly spaced rows of every class, in proportion, but with up to 30 of each."""
        sizes = np.bincount(codes)
        least = min(30, max(1, MAX_ROWS // len(sizes) // 4))
        quotas = np.minimum(sizes, np.maximum(least, sizes * MAX_ROWS // len(codes)))
        members = [np.flatnonzero(codes == code) for code in range(len(sizes))]
        return np.concatenate(
            [rows[np.arange(n) * len(rows) // n] for rows, n in zip(members, quotas, strict=True)]
        )

    @abstractmethod
    def _importances(self, points: np.ndarray, targets: np.ndarray) -> np.ndarray:
        """Return a number for each column, which is never negative. `targets` are the classes, one-hot."""


class SlopeWeights(ColumnWeights):
    """A column's weight is the root mean square slope, along it, of a kernel ridge fit to the classes.

    This is one round of a diagonal recursive feature machine (Radhakrishnan et al., Science, 2024).
    """

    def __init__(self, ridge: float = 0.1) -> None:
        self.ridge = ridge

    def _importances(self, points: np.ndarray, targets: np.ndarray) -> np.ndarray:
        squares = np.zeros(points.shape[1])
        distances = euclidean_distances(points)
        apart = distances > 1e-6 * distances.max()
        if not apart.any():
            return squares
        kernel = np.exp(distances / (-2 * np.median(distances[apart])))
        pull = np.divide(kernel, distances, out=np.zeros_like(kernel), where=apart)
        kernel[np.diag_indices(len(points))] += self.ridge
        # The matrix is symmetric, and its transpose is in the order that LAPACK can use without a copy.
        factor = cho_factor(kernel.T, lower=True, overwrite_a=True, check_finite=False)
        coefficients = cho_solve(factor, targets - targets.mean(axis=0), check_finite=False)
        for column in coefficients.T:
            slopes = pull @ (column[:, None] * points) - (pull @ column)[:, None] * points
            squares += (slopes**2).sum(axis=0)
        return squares


class TreeWeights(ColumnWeights):
    """A column's importance is how much its splits lower the Gini impurity of extremely randomised trees.

    Trees find the few columns that matter among many better than slopes do (Geurts et al., 2006).
    """

    def __init__(self, n_trees: int = 30, max_features: int = 40) -> None:
        self.n_trees = n_trees
        self.max_features = max_features

    def _importances(self, points: np.ndarray, targets: np.ndarray) -> np.ndarray:
        # The squared error of one-hot targets is the Gini impurity.
        tree = ExtraTreeRegressor(
            max_features=int(np.clip(points.shape[1] // 2, 1, self.max_features)),
            random_state=np.random.RandomState(0),
        )
        # On a small table, a forest's checks and copies take longer than its trees.
        points = np.asfortranarray(points, dtype=np.float32)
        decreases = np.zeros(points.shape[1])
        for _ in range(self.n_trees):
            decreases += tree.fit(points, targets, check_input=False).tree_.compute_feature_importances()
        return np.maximum(decreases, 0)
