"""Logistic regression beside the SVM, and the shape of their objectives."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from svmdash.runtime.progress import Progress
from svmdash.studies.plane.linear import Line, fit_line, fit_lines, hinge_cost
from svmdash.studies.plane.mesh import Mesh
from svmdash.studies.plane.projection import Plane

_SURFACE_CELLS, _STARTS, _STEPS = 41, 5, 220
_RESTARTS = 6


def logistic_cost(z: np.ndarray, signs: np.ndarray | float) -> np.ndarray:
    """−log h(z) where the sign is +1, and −log(1 − h(z)) where it is −1."""
    return np.logaddexp(0, -signs * z)


@dataclass(frozen=True, eq=False)
class Logistic:
    theta: np.ndarray
    intercept: float
    z: np.ndarray
    costs: np.ndarray
    objective: float
    """(1/m) Σ cost + (λ/2m) Σ θⱼ²"""

    def predict_proba(self, points: np.ndarray) -> np.ndarray:
        return expit(points @ self.theta + self.intercept)


def fit_logistic(points: np.ndarray, signs: np.ndarray, C: float) -> Logistic:
    model = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-8).fit(points, signs)
    theta, intercept = model.coef_[0], model.intercept_[0]
    z = points @ theta + intercept
    costs = logistic_cost(z, signs)
    return Logistic(theta, intercept, z, costs, (costs.sum() + theta @ theta / (2 * C)) / len(z))


def with_copies(plane: Plane, place: tuple[float, float], copies: int) -> tuple[np.ndarray, np.ndarray]:
    """Points and signs, with further rows of class 1 at one place."""
    return np.vstack([plane.points, np.tile(place, (copies, 1))]), np.append(plane.signs, np.ones(copies))


@dataclass(frozen=True, eq=False)
class ObjectiveSurface:
    """The SVM's objective over (θ₁, θ₂), with θ₀ minimised out."""

    first: np.ndarray
    second: np.ndarray
    heights: np.ndarray
    descents: np.ndarray
    """[start, step, θ₁ | θ₂ | objective]"""


def objective_surface(line: Line) -> ObjectiveSurface:
    reach = max(1.5 * line.norm, 1.0)
    first, second = (np.linspace(centre - reach, centre + reach, _SURFACE_CELLS) for centre in line.theta)
    heights = [_objective(line, np.column_stack([first, np.full_like(first, each)]))[0] for each in second]
    turns = 0.4 + 2 * np.pi * np.arange(_STARTS) / _STARTS
    thetas, steps = line.theta + 0.92 * reach * np.column_stack([np.cos(turns), np.sin(turns)]), []
    for stride in reach * np.geomspace(0.12, 1e-5, _STEPS):
        values, slopes = _objective(line, thetas)
        steps.append(np.column_stack([thetas, values]))
        thetas = thetas - stride * slopes / np.maximum(np.linalg.norm(slopes, axis=1, keepdims=True), 1e-300)
    return ObjectiveSurface(first, second, np.array(heights), np.stack(steps, axis=1))


def _objective(line: Line, thetas: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Values and subgradients. The best θ₀ has as many rows of class 1 paying as of class 0."""
    scores, positive = thetas @ line.points.T, line.signs > 0
    corners = line.signs - scores
    order = np.argpartition(corners, positive.sum() - 1, axis=1)[:, : positive.sum()]
    passed = np.zeros(scores.shape, bool)
    np.put_along_axis(passed, order, True, axis=1)
    intercepts = np.take_along_axis(corners, order[:, -1:], axis=1)
    values = line.C * hinge_cost(scores + intercepts, line.signs).sum(axis=1) + (thetas**2).sum(axis=1) / 2
    return values, thetas - line.C * ((passed != positive) * line.signs) @ line.points


@dataclass(frozen=True, eq=False)
class Restart:
    loss: float
    curve: np.ndarray


def network_restarts(plane: Plane, progress: Progress) -> list[Restart]:
    """One small network, trained to a standstill from several random starts."""
    mesh, restarts = Mesh(plane.frame), []
    for seed in range(_RESTARTS):
        progress.report(seed / _RESTARTS)
        network = MLPClassifier((4,), "tanh", solver="lbfgs", alpha=0.003, max_iter=600, random_state=seed)
        network.fit(plane.points, plane.codes)
        restarts.append(Restart(network.loss_, mesh.curve(network.predict_proba(mesh.points)[:, 1], 0.5)))
    return sorted(restarts, key=lambda restart: restart.loss)


def solutions_along_C(plane: Plane, low: float, high: float) -> list[Line]:
    return fit_lines(plane.points, plane.signs, np.geomspace(low, high, 31))


def surface_for(plane: Plane, C: float) -> ObjectiveSurface:
    return objective_surface(fit_line(plane.points, plane.signs, C))
