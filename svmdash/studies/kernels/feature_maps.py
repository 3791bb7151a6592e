"""Linear SVMs on made features: polynomial terms, and similarities to landmarks."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.cluster.vq import kmeans

from svmdash.studies.plane.boundary import Boundary, PlaneFits, two_class_boundary
from svmdash.studies.plane.linear import Line, fit_line, solve
from svmdash.studies.plane.mesh import Mesh
from svmdash.studies.plane.projection import Plane
from svmdash.svm.kernels import GAUSSIAN

TERMS = {
    "x1": ("x₁", 1, 0),
    "x2": ("x₂", 0, 1),
    "x1x2": ("x₁x₂", 1, 1),
    "x1x1": ("x₁²", 2, 0),
    "x2x2": ("x₂²", 0, 2),
    "x1x1x1": ("x₁³", 3, 0),
    "x1x1x2": ("x₁²x₂", 2, 1),
    "x1x2x2": ("x₁x₂²", 1, 2),
    "x2x2x2": ("x₂³", 0, 3),
}
"""Each term's name, and its powers of x₁ and x₂."""
LECTURE_THETA = (-0.5, 1.0, 1.0, 0.0)

FeatureMap = Callable[[np.ndarray], np.ndarray]


def lifted(points: np.ndarray) -> np.ndarray:
    return np.column_stack([points, (points**2).sum(axis=1)])


def polynomial_terms(terms: tuple[str, ...], points: np.ndarray) -> np.ndarray:
    return np.column_stack(
        [points[:, 0] ** TERMS[term][1] * points[:, 1] ** TERMS[term][2] for term in terms]
    )


def similarities(landmarks: np.ndarray, sigma: float, points: np.ndarray) -> np.ndarray:
    """fⱼ: a row for each point and a column for each landmark."""
    return GAUSSIAN.matrix(np.array(landmarks, float), np.array(points, float), sigma).T


def fit_mapped(plane: Plane, features: FeatureMap, C: float) -> tuple[Line, Boundary]:
    line, mesh = fit_line(features(plane.points).astype(float), plane.signs, C), Mesh(plane.frame)
    return line, two_class_boundary(mesh, line.scores(features(mesh.points)), line.z, line.alpha)


def landmark_boundary(plane: Plane, landmarks: np.ndarray, sigma: float, theta: np.ndarray) -> Boundary:
    """For a θ that was set by hand, θ₀ first."""
    mesh = Mesh(plane.frame)
    on_mesh, on_rows = (
        similarities(landmarks, sigma, at) @ theta[1:] + theta[0] for at in (mesh.points, plane.points)
    )
    return two_class_boundary(mesh, on_mesh, on_rows, np.zeros(len(plane)))


def starting_landmarks(plane: Plane) -> np.ndarray:
    """Two among class 1 and one among class 0, as the lecture's θ expects."""
    ones, zeros = plane.points[plane.codes == 1], plane.points[plane.codes == 0]
    two = np.resize(kmeans(ones, min(2, len(ones)), iter=3, rng=0)[0], (2, 2))
    others = kmeans(zeros, min(2, len(zeros)), iter=3, rng=0)[0]
    furthest = np.linalg.norm(others - two.mean(axis=0), axis=1).argmax()
    return np.vstack([two[np.argsort(two[:, 0])], others[furthest]]).round(2)


@dataclass(frozen=True, eq=False)
class Holdout:
    """Two thirds of a plane to train on, which landmarks come from, and a third to validate on."""

    training: Plane
    validation: Plane
    candidates: np.ndarray
    """The training points, in the order in which they become landmarks."""

    @classmethod
    def of(cls, plane: Plane) -> "Holdout":
        held = (plane.dataset().parts(3, 0) == 2) & (np.bincount(plane.codes)[plane.codes] > 1)
        training = plane.take(np.flatnonzero(~held))
        return cls(
            training, plane.take(np.flatnonzero(held)), np.random.default_rng(0).permutation(training.points)
        )


@dataclass(frozen=True, eq=False)
class HeldFit:
    boundary: Boundary
    score: float
    """Accuracy on the validation rows."""
    weights: int
    """How many are not zero."""


def lecture_model(holdout: Holdout, count: int, sigma: float, C: float) -> HeldFit:
    """The first `count` training rows are landmarks, and the penalty is θᵀθ."""
    features = partial(similarities, holdout.candidates[:count], sigma)
    line, boundary = fit_mapped(holdout.training, features, C)
    scores = line.scores(features(holdout.validation.points))
    return HeldFit(boundary, _accuracy(scores, holdout), int(np.count_nonzero(line.theta)))


def lecture_scores(holdout: Holdout, counts: np.ndarray, sigma: float, C: float) -> np.ndarray:
    training = holdout.training
    known, held = (
        similarities(holdout.candidates, sigma, part.points) for part in (training, holdout.validation)
    )
    lines = [fit_line(known[:, :count].astype(float), training.signs, C) for count in counts]
    return np.array([_accuracy(line.scores(held[:, : len(line.theta)]), holdout) for line in lines])


def kernel_model(holdout: Holdout, sigma: float, C: float) -> HeldFit:
    """Every training row is a landmark, and the penalty is θᵀKθ."""
    training = holdout.training
    fits = PlaneFits(training, GAUSSIAN, sigma)
    path = solve(fits.gram, training.signs, np.array([C]))
    theta, intercept = path.beta[0], path.intercept[0]
    z = theta.astype(np.float32) @ fits.gram[:, : len(training) + len(fits.mesh.points)] + intercept
    boundary = two_class_boundary(fits.mesh, z[len(training) :], z[: len(training)], np.abs(theta))
    held = similarities(training.points, sigma, holdout.validation.points) @ theta + intercept
    return HeldFit(boundary, _accuracy(held, holdout), int(np.count_nonzero(theta)))


def _accuracy(scores: np.ndarray, holdout: Holdout) -> float:
    return float(np.mean((scores >= 0) == holdout.validation.codes))
