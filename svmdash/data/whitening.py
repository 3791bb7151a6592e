"""This module learns to undo the correlations between columns. Exported scripts carry its source."""

from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin

from svmdash.data.column_weights import SlopeWeights, TreeWeights


class ClassWhitening(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    """Shrink the directions in which the rows of one class vary most, so that class differences stand out.

    This is within-class covariance normalisation (Hatch et al., Interspeech, 2006). `shrinkage` times the
    mean variance is added in every direction. Each new column stays as close as it can to its old one.
    """

    def __init__(self, shrinkage: float = 0.1) -> None:
        self.shrinkage = shrinkage

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        codes = np.unique(np.asarray(y), return_inverse=True)[1]
        deviations = np.array(X, dtype=float)
        for code in range(codes.max() + 1):
            deviations[codes == code] -= deviations[codes == code].mean(axis=0)
        variances, directions = np.linalg.eigh(deviations.T @ deviations / len(codes))
        variances = np.maximum(variances, 0) + self.shrinkage * variances.mean() + 1e-6
        self.n_features_in_ = deviations.shape[1]
        self.components_ = (directions / np.sqrt(variances)) @ directions.T
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        return X @ self.components_.T


class CombinedColumns(TransformerMixin, BaseEstimator):
    """Give the columns twice, with equal total variance: whitened and weighted by slopes, and by trees.

    Whitening suits classes that differ along a mix of columns, and trees suit those that differ in a few.
    A Gaussian or Laplacian kernel on both halves is the product of the kernels on each.
    """

    def fit(self, X: np.ndarray, y: np.ndarray, tree_weights: np.ndarray | None = None) -> Self:
        """Learn both halves. `tree_weights` are those of `TreeWeights` on these rows, if they are known."""
        points = np.asarray(X, dtype=float)
        whitening = ClassWhitening().fit(points, y)
        white = whitening.transform(points)
        slope_weights = SlopeWeights().fit(white, y).weights_
        self.weights_ = TreeWeights().fit(points, y).weights_ if tree_weights is None else tree_weights
        halves = []
        for matrix, variance in (
            (slope_weights[:, None] * whitening.components_, white.var(axis=0) @ slope_weights**2),
            (np.diag(self.weights_), points.var(axis=0) @ self.weights_**2),
        ):
            halves.append(matrix * np.sqrt(points.shape[1] / 2 / max(variance, 1e-12)))
        self.n_features_in_ = points.shape[1]
        self.components_ = np.vstack(halves)
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        return X @ self.components_.T
