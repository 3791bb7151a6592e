"""A kernel SVM on a plane, with its scores all over the picture."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.utils.class_weight import compute_sample_weight

from svmdash.studies.plane.mesh import OUTER_CELLS, Mesh
from svmdash.studies.plane.projection import Plane
from svmdash.svm.kernels import GAUSSIAN, Kernel
from svmdash.svm.smo import working_set
from svmdash.svm.solver import Path, solve_path
from svmdash.svm.voting import NO_RIVAL, fit_one_vs_one
from svmdash.tuning.rounding import rounding_in_z
from svmdash.tuning.spec import ClassWeight

NEVER_STOP = np.zeros(1, np.uint8)
_MAX_ENTRIES = 8_000_000
_MAX_ROUNDING_IN_Z = 0.02


@dataclass(frozen=True, eq=False)
class Boundary:
    mesh: Mesh
    decision_values: np.ndarray
    """The axes are [class, place on the mesh]. A value is positive where the class beats every other."""
    predicted: np.ndarray
    alpha: np.ndarray
    finished: bool = True
    """If this is false, the solver stopped short, and nothing else here may be shown as its result."""


class PlaneFits:
    """These fits share one Gram matrix, whose further columns are the mesh."""

    def __init__(
        self, plane: Plane, kernel: Kernel, value: Any, class_weight: ClassWeight = None, cells: int = 64
    ) -> None:
        self.plane = plane
        affordable = int(np.sqrt(_MAX_ENTRIES / len(plane))) - 2 * OUTER_CELLS
        self.mesh = Mesh(plane.frame, min(cells, affordable))
        places = np.concatenate([plane.points, self.mesh.points])
        if kernel.needs_non_negative:
            places = np.maximum(places, 0)
        self.gram = kernel.gram(places[: len(plane)], places, value)
        self.starts = np.searchsorted(plane.codes, np.arange(len(plane.classes) + 1))
        self.weights = compute_sample_weight("balanced", plane.codes) if class_weight else np.ones(len(plane))

    def fit(self, C: float) -> Boundary:
        return fit_boundary(self.mesh, self.gram, self.starts, self.weights, C)


def fit_boundary(
    mesh: Mesh,
    gram: np.ndarray,
    starts: np.ndarray,
    weights: np.ndarray,
    C: float,
    stop: np.ndarray = NEVER_STOP,
) -> Boundary:
    """Fit on a Gram matrix whose columns are the training points, sorted by class, and then the mesh."""
    size = len(weights)
    fits = fit_one_vs_one(gram, size + len(mesh.points), starts, weights, np.array([C], float), True, stop)
    on_mesh = fits.decision_values[0, :, size:]
    return Boundary(
        mesh=mesh,
        # A class with no rows meets no rival, which leaves its scores at their starting value.
        decision_values=np.where(on_mesh < NO_RIVAL, on_mesh, -1.0),
        predicted=fits.winners[0, :size],
        alpha=fits.alpha[0],
        finished=bool(fits.finished[0]) and _survives_rounding(gram, fits.alpha[0]),
    )


def solve(gram: np.ndarray, signs: np.ndarray, Cs: np.ndarray) -> Path:
    """Return the two-class solutions for ascending `Cs`."""
    signs = np.ascontiguousarray(signs, float)
    return solve_path(gram, signs, np.array(Cs, float), working_set(len(signs)), NEVER_STOP)


def is_solved(gram: np.ndarray, path: Path) -> bool:
    return bool(path.finished[-1]) and _survives_rounding(gram, path.beta[-1])


def _survives_rounding(gram: np.ndarray, alpha: np.ndarray) -> bool:
    """Return whether z can be trusted. The Gram matrix is float32, and a huge α magnifies its rounding."""
    return bool(rounding_in_z(alpha, float(gram.diagonal().max())) < _MAX_ROUNDING_IN_Z)


def two_class_boundary(
    mesh: Mesh, scores: np.ndarray, row_scores: np.ndarray, alpha: np.ndarray, finished: bool = True
) -> Boundary:
    return Boundary(mesh, np.array([-scores, scores]), (row_scores >= 0).astype(int), alpha, finished)


def similarity_at(distance: float, sigma: float) -> float:
    """Return the Gaussian kernel's value for two points that are `distance` apart."""
    return float(np.exp(-GAUSSIAN.gamma(sigma) * distance**2))


def similarities(landmarks: np.ndarray, sigma: float, points: np.ndarray) -> np.ndarray:
    """Return the features fⱼ, with a row for each point and a column for each landmark."""
    return GAUSSIAN.matrix(np.array(landmarks, float), np.array(points, float), sigma).T
