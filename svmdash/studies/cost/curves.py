"""What each point costs an SVM, or logistic regression."""

from dataclasses import dataclass

import numpy as np

from svmdash.studies.plane.linear import Line, fit_line
from svmdash.studies.plane.logistic import fit_logistic
from svmdash.studies.plane.projection import Plane


@dataclass(frozen=True, eq=False)
class Costs:
    line: Line
    costs: np.ndarray
    is_hinge: bool

    @property
    def free(self) -> int:
        """This counts the points that cost nothing. A logistic cost is never zero, except by underflow."""
        return int(np.count_nonzero(self.costs == 0)) if self.is_hinge else 0

    def costliest_z(self, sign: int) -> float:
        """Return the z of the point of one class that costs the most."""
        return sign * float((sign * self.line.z)[self.line.signs == sign].min())


def hinge_costs(plane: Plane, C: float) -> Costs:
    line = fit_line(plane.points, plane.signs, C)
    return Costs(line, line.slack, is_hinge=True)


def logistic_costs(plane: Plane, C: float) -> Costs:
    model = fit_logistic(plane.points, plane.signs, C)
    line = Line(plane.points, plane.signs, C, model.theta, model.intercept, np.zeros(len(plane)))
    return Costs(line, model.costs, is_hinge=False)
