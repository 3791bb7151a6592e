"""What copies of one easy point do to an SVM, and to logistic regression."""

from dataclasses import dataclass

import numpy as np

from svmdash.studies.plane.linear import Line, Straight, fit_line
from svmdash.studies.plane.logistic import Logistic, fit_logistic
from svmdash.studies.plane.projection import Place, Plane

_EASY_Z = 1.6


@dataclass(frozen=True, eq=False)
class Crowding:
    """This holds both models, without the copies and with them."""

    svm_before: Line
    svm: Line
    logistic_before: Logistic
    logistic: Logistic


def with_copies(plane: Plane, point: np.ndarray | Place, copies: int) -> tuple[np.ndarray, np.ndarray]:
    """Return points and signs, with further points of class 1 at one place."""
    return np.vstack([plane.points, np.tile(point, (copies, 1))]), np.append(plane.signs, np.ones(copies))


def crowding(plane: Plane, point: np.ndarray, copies: int, C: float) -> Crowding:
    points, signs = with_copies(plane, point, copies)
    return Crowding(
        svm_before=fit_line(plane.points, plane.signs, C),
        svm=fit_line(points, signs, C),
        logistic_before=fit_logistic(plane.points, plane.signs, C),
        logistic=fit_logistic(points, signs, C),
    )


def distance_moved(before: Straight, after: Straight) -> float:
    return float(np.linalg.norm([*(after.theta - before.theta), after.intercept - before.intercept]))


def easy_place(plane: Plane) -> Place:
    """Return the place of a point well past the margin at C = 1, so that it stays still when C moves."""
    line = fit_line(plane.points, plane.signs, 1)
    ones = np.flatnonzero(plane.codes == 1)
    return plane.place_of(plane.points[ones[np.abs(line.z[ones] - _EASY_Z).argmin()]])
