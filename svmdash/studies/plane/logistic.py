"""Logistic regression, to set beside the SVM."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler


def logistic_cost(z: np.ndarray, signs: np.ndarray | float) -> np.ndarray:
    """Return −log h(z) where the sign is +1, and −log(1 − h(z)) where it is −1."""
    return np.logaddexp(0, -signs * z)


def probability(z: float) -> float:
    return float(expit(z))


def logistic_objective(rows: float, total_cost: float, strength: float, squares: float) -> float:
    """Return (1/m) Σ cost + (λ/2m) Σ θⱼ²."""
    return (total_cost + strength * squares / 2) / rows


@dataclass(frozen=True, eq=False)
class Logistic:
    theta: np.ndarray
    intercept: float
    z: np.ndarray
    costs: np.ndarray
    objective: float

    def scores(self, points: np.ndarray) -> np.ndarray:
        return points @ self.theta + self.intercept

    def predict_proba(self, points: np.ndarray) -> np.ndarray:
        return expit(self.scores(points))


def fit_logistic(points: np.ndarray, signs: np.ndarray, C: float) -> Logistic:
    # One scale for both columns gives the same model, and keeps the solver's numbers near 1.
    scaler = StandardScaler().fit(points)
    scale = scaler.scale_.max()
    model = LogisticRegression(C=C * scale**2, solver="newton-cholesky", tol=1e-8)
    model.fit((points - scaler.mean_) / scale, signs)
    theta = model.coef_[0] / scale
    intercept = model.intercept_[0] - theta @ scaler.mean_
    z = points @ theta + intercept
    costs = logistic_cost(z, signs)
    return Logistic(theta, intercept, z, costs, logistic_objective(len(z), costs.sum(), 1 / C, theta @ theta))
