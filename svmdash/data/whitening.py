"""This module learns to undo the correlations between columns. Exported scripts carry its source."""

import numpy as np
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin


class ClassWhitening(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    """Shrink the directions in which the rows of one class vary most, so that class differences stand out.

    This is within-class covariance normalisation (Hatch et al., Interspeech, 2006). `shrinkage` times the
    mean variance is added in every direction. Each new column stays as close as it can to its old one.
    """

    def __init__(self, shrinkage: float = 0.1) -> None:
        self.shrinkage = shrinkage

    def fit(self, X: np.ndarray, y: np.ndarray) -> "ClassWhitening":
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
