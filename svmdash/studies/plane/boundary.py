"""A kernel SVM on a plane, with its scores all over the picture."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.utils.class_weight import compute_sample_weight

from svmdash.studies.plane.mesh import Mesh
from svmdash.studies.plane.projection import Plane
from svmdash.svm.kernels import GAUSSIAN, Kernel
from svmdash.svm.voting import OneVsOneFits, fit_one_vs_one
from svmdash.tuning.spec import ClassWeight

_MAX_ENTRIES = 8_000_000
NEVER_STOP = np.zeros(1, np.uint8)


@dataclass(frozen=True, eq=False)
class Boundary:
    mesh: Mesh
    decision_values: np.ndarray
    """[class, place on the mesh]: positive where the class beats every other."""
    predicted: np.ndarray
    """For each row of the plane."""
    alpha: np.ndarray


class PlaneFits:
    """Fits that share one Gram matrix, whose further columns are the mesh."""

    def __init__(
        self, plane: Plane, kernel: Kernel, value: Any, class_weight: ClassWeight = None, cells: int = 64
    ) -> None:
        self.plane = plane
        self.mesh = Mesh(plane.frame, min(cells, int(np.sqrt(_MAX_ENTRIES / len(plane))) - 18))
        places = np.concatenate([plane.points, self.mesh.points])
        if kernel.reads == "non-negative numbers":
            places = np.maximum(places, 0)
        self.gram = kernel.gram(places[: len(plane)], places, value)
        self.starts = np.searchsorted(plane.codes, np.arange(len(plane.classes) + 1))
        self.weights = compute_sample_weight("balanced", plane.codes) if class_weight else np.ones(len(plane))

    def fit(self, C: float, counts: np.ndarray | float = 1.0, stop: np.ndarray = NEVER_STOP) -> Boundary:
        size = len(self.plane)
        columns, Cs = size + len(self.mesh.points), np.array([C], float)
        votes: OneVsOneFits = fit_one_vs_one(
            self.gram, columns, self.starts, self.weights * counts, Cs, True, stop
        )
        # A class with no rows meets no rival, which leaves its lead at the starting value.
        decision_values = np.where(
            votes.decision_values[0, :, size:] < 1e299, votes.decision_values[0, :, size:], -1.0
        )
        return Boundary(self.mesh, decision_values, votes.winners[0, :size], votes.alpha[0])


def two_class_boundary(mesh: Mesh, scores: np.ndarray, row_scores: np.ndarray, alpha: np.ndarray) -> Boundary:
    return Boundary(mesh, np.array([-scores, scores]), (row_scores >= 0).astype(int), alpha)


def similarity_at(distance: float, sigma: float) -> float:
    """Return the Gaussian kernel's value for two points that are `distance` apart."""
    return float(np.exp(-GAUSSIAN.gamma(sigma) * distance**2))
