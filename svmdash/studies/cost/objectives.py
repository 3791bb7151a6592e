"""The two terms of the objective along C."""

from dataclasses import dataclass

import numpy as np

from svmdash.studies.plane.linear import fit_lines
from svmdash.studies.plane.projection import Plane

_POINTS_ON_A_CURVE = 21
_TOLERANCE = 1e-5


@dataclass(frozen=True, eq=False)
class Terms:
    Cs: np.ndarray
    total_costs: np.ndarray
    penalties: np.ndarray


def terms_along_C(plane: Plane, low: float, high: float) -> Terms:
    Cs = np.geomspace(low, high, _POINTS_ON_A_CURVE)
    lines = fit_lines(plane.points, plane.signs, Cs, _TOLERANCE)
    return Terms(
        Cs, np.array([line.total_cost for line in lines]), np.array([line.penalty for line in lines])
    )
