"""Training rows as landmarks, beside the kernel SVM."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from svmdash.studies.plane.boundary import (
    Boundary,
    PlaneFits,
    is_solved,
    similarities,
    solve,
    two_class_boundary,
)
from svmdash.studies.plane.linear import fit_line
from svmdash.studies.plane.mapped import fit_mapped
from svmdash.studies.plane.projection import Plane
from svmdash.svm.kernels import GAUSSIAN

MAX_POINTS = 600
MIN_LANDMARKS = 3
_TOLERANCE = 0.01
"""With hundreds of features an exact fit is too slow for a slider, and no objective is shown here."""


@dataclass(frozen=True, eq=False)
class Holdout:
    """Two thirds of a plane are for training and give the landmarks. The rest are for validation."""

    training: Plane
    validation: Plane
    candidates: np.ndarray
    """These are the training points, in the order in which they become landmarks."""

    @classmethod
    def of(cls, plane: Plane) -> "Holdout":
        plane = plane.at_most(MAX_POINTS)
        held = (plane.dataset().parts(3, 0) == 2) & (np.bincount(plane.codes)[plane.codes] > 1)
        training = plane.take(np.flatnonzero(~held))
        candidates = np.random.default_rng(0).permutation(training.points)
        return cls(training, plane.take(np.flatnonzero(held)), candidates)


@dataclass(frozen=True, eq=False)
class HeldFit:
    boundary: Boundary
    correct: int
    """This counts the validation points that are predicted correctly."""
    score: float
    weights: int
    """This counts the weights that are not zero."""


def lecture_model(holdout: Holdout, count: int, sigma: float, C: float) -> HeldFit:
    """Fit with the first `count` training points as landmarks, and the penalty θᵀθ."""
    features = partial(similarities, holdout.candidates[:count], sigma)
    line, boundary = fit_mapped(holdout.training, features, C, _TOLERANCE)
    return _held_fit(holdout, boundary, line.scores(features(holdout.validation.points)), line.theta)


def lecture_scores(holdout: Holdout, sigma: float, C: float) -> tuple[np.ndarray, np.ndarray]:
    """Return some counts of landmarks, and the validation accuracy with each."""
    most = len(holdout.training)
    counts = np.unique(np.geomspace(min(MIN_LANDMARKS, most), most, 12).round().astype(int))
    known = similarities(holdout.candidates, sigma, holdout.training.points).astype(float)
    held = similarities(holdout.candidates, sigma, holdout.validation.points)
    scores = []
    for count in counts:
        line = fit_line(known[:, :count], holdout.training.signs, C, _TOLERANCE)
        scores.append(np.mean((line.scores(held[:, :count]) >= 0) == holdout.validation.codes))
    return counts, np.array(scores)


def kernel_model(holdout: Holdout, sigma: float, C: float) -> HeldFit:
    """Fit with every training point as a landmark, and the penalty θᵀKθ."""
    training = holdout.training
    size = len(training)
    fits = PlaneFits(training, GAUSSIAN, sigma)
    path = solve(fits.gram, training.signs, np.array([C]))
    theta = path.beta[0]
    intercept = path.intercept[0]
    z = theta.astype(np.float32) @ fits.gram[:, : size + len(fits.mesh.points)] + intercept
    boundary = two_class_boundary(fits.mesh, z[size:], z[:size], np.abs(theta), is_solved(fits.gram, path))
    held = similarities(training.points, sigma, holdout.validation.points) @ theta + intercept
    return _held_fit(holdout, boundary, held, theta)


def _held_fit(holdout: Holdout, boundary: Boundary, z: np.ndarray, theta: np.ndarray) -> HeldFit:
    correct = int(np.count_nonzero((z >= 0) == holdout.validation.codes))
    return HeldFit(boundary, correct, correct / len(z), int(np.count_nonzero(theta)))
