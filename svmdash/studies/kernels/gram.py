"""The Gram matrix of a small sample."""

from dataclasses import dataclass

import numpy as np

from svmdash.studies.plane.boundary import similarities
from svmdash.studies.plane.projection import Plane

MAX_POINTS = 120


@dataclass(frozen=True, eq=False)
class Gram:
    matrix: np.ndarray
    within_classes: float
    between_classes: float
    """These are the mean similarities of two different points."""


def arranged(plane: Plane) -> Plane:
    """Return a sample sorted by class and then from left to right, which puts similar points together."""
    plane = plane.at_most(MAX_POINTS)
    return plane.take(np.argsort(plane.points[:, 0]))


def gram_of(plane: Plane, sigma: float) -> Gram:
    matrix = similarities(plane.points, sigma, plane.points)
    same_class = plane.codes[:, None] == plane.codes
    classmates = same_class & ~np.eye(len(plane), dtype=bool)
    within = float(matrix[classmates].mean()) if classmates.any() else 0.0
    return Gram(matrix, within, float(matrix[~same_class].mean()))


def position_of(plane: Plane, row_number: int) -> int:
    """Return the point whose number in the table is nearest to this one."""
    return int(np.abs(plane.row_numbers - row_number).argmin())


def nearest_neighbour(plane: Plane, position: int) -> tuple[int, float]:
    """Return the nearest other point, and its distance."""
    distances = np.linalg.norm(plane.points - plane.points[position], axis=1)
    distances[position] = np.inf
    return int(distances.argmin()), float(distances.min())
