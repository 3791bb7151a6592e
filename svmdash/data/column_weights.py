"""This module learns how much each column matters. Exported scripts carry its source as it stands."""

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.metrics.pairwise import euclidean_distances


class ColumnWeights(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    """Multiply each standardised column by a weight that is learned from the labels.

    A kernel ridge regression is fitted to the classes. A column's weight is the root mean square of that
    fit's slope along the column, and the squared weights average 1. This is one round of a diagonal
    recursive feature machine (Radhakrishnan et al., Science, 2024).
    """

    def __init__(self, max_rows: int = 1000, ridge: float = 0.1) -> None:
        self.max_rows = max_rows
        self.ridge = ridge

    def fit(self, X: np.ndarray, y: np.ndarray) -> "ColumnWeights":
        codes = np.unique(np.asarray(y), return_inverse=True)[1]
        rows = self._sample(codes)
        points = np.asarray(X, dtype=float)[rows]
        targets = np.eye(codes.max() + 1)[codes[rows]]
        squares = self._squared_slopes(points, targets - targets.mean(axis=0))
        self.n_features_in_ = points.shape[1]
        self.weights_ = np.sqrt(squares / squares.mean()) if squares.any() else np.ones(len(squares))
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        return X * self.weights_

    def _sample(self, codes: np.ndarray) -> np.ndarray:
        """Return evenly spaced rows of every class, in proportion, but with up to 30 of each."""
        sizes = np.bincount(codes)
        least = min(30, max(1, self.max_rows // len(sizes) // 4))
        quotas = np.minimum(sizes, np.maximum(least, sizes * self.max_rows // len(codes)))
        members = [np.flatnonzero(codes == code) for code in range(len(sizes))]
        return np.concatenate(
            [rows[np.arange(n) * len(rows) // n] for rows, n in zip(members, quotas, strict=True)]
        )

    def _squared_slopes(self, points: np.ndarray, targets: np.ndarray) -> np.ndarray:
        squares = np.zeros(points.shape[1])
        distances = euclidean_distances(points)
        apart = distances > 1e-6 * distances.max()
        if not apart.any():
            return squares
        kernel = np.exp(distances / (-2 * np.median(distances[apart])))
        coefficients = cho_solve(cho_factor(kernel + self.ridge * np.eye(len(points))), targets)
        pull = np.divide(kernel, distances, out=np.zeros_like(kernel), where=apart)
        # With two classes, one target is the negative of the other.
        for column in coefficients.T[: 1 if targets.shape[1] == 2 else None]:
            slopes = pull @ (column[:, None] * points) - (pull @ column)[:, None] * points
            squares += (slopes**2).sum(axis=0)
        return squares
