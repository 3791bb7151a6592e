"""The linear SVM of the lecture: minimise C Σ cost + ½ Σ θⱼ², with θ₀ free."""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from svmdash.studies.plane.boundary import solve
from svmdash.studies.plane.interior_point import solve_exactly
from svmdash.studies.plane.projection import Plane
from svmdash.svm.kernels import LINEAR

EXACT = 1e-9
"""A line is accepted if its duality gap is at most this share of its objective."""
_MAX_POLISHED_ROWS = 20
_MAX_STIFFNESS = 1e6
"""Past this value of C Σ ‖x‖², SMO is slow and seldom exact."""
_FEW_FEATURES = 10
"""With more features, the other method slows by their square, so SMO is tried further."""
_MAX_SMO_ROWS = 1000
_ON_THE_MARGIN = 1e-6
_ROUNDING = 1e-9


class Straight(Protocol):
    """This is any model with a straight boundary."""

    @property
    def theta(self) -> np.ndarray: ...

    @property
    def intercept(self) -> float: ...


def hinge_cost(z: np.ndarray, signs: np.ndarray | float) -> np.ndarray:
    """Return cost₁ where the sign is +1, and cost₀ where it is −1."""
    return np.maximum(0, 1 - signs * z)


@dataclass(frozen=True, eq=False)
class Line:
    """A line is a set of weights, with what they mean for the points that they were fitted to."""

    points: np.ndarray
    signs: np.ndarray
    C: float
    theta: np.ndarray
    intercept: float
    alpha: np.ndarray

    def scores(self, points: np.ndarray) -> np.ndarray:
        return points @ self.theta + self.intercept

    @cached_property
    def z(self) -> np.ndarray:
        return self.scores(self.points)

    @cached_property
    def slack(self) -> np.ndarray:
        costs = hinge_cost(self.z, self.signs)
        # A huge C would magnify the rounding of the points on the margin.
        return np.where(costs > _ROUNDING, costs, 0)

    @property
    def norm(self) -> float:
        return float(np.linalg.norm(self.theta))

    @property
    def is_flat(self) -> bool:
        """Where no line helps, θ is zero but for rounding, and every point is given the larger class."""
        return bool(np.ptp(self.z) < 4e-3 and abs(self.z[0]) > 0.9)

    @property
    def width(self) -> float:
        """This is the width of the whole margin, which has 1/‖θ‖ on each side."""
        return np.inf if self.is_flat or not self.norm else 2 / self.norm

    @property
    def total_cost(self) -> float:
        return float(self.slack.sum())

    @property
    def penalty(self) -> float:
        return self.norm**2 / 2

    @cached_property
    def objective(self) -> float:
        return self.C * self.total_cost + self.penalty

    @cached_property
    def dual_value(self) -> float:
        theta = (self.alpha * self.signs) @ (self.points - self.points.mean(axis=0))
        return float(self.alpha.sum() - theta @ theta / 2)

    @property
    def wrong(self) -> np.ndarray:
        return (self.z >= 0) != (self.signs > 0)

    @property
    def inside(self) -> np.ndarray:
        return (self.slack > _ON_THE_MARGIN) & ~self.wrong

    @property
    def on_margin(self) -> np.ndarray:
        return (self.alpha > 0) & ~self.inside & ~self.wrong


def fit_line(points: np.ndarray, signs: np.ndarray, C: float, tolerance: float = EXACT) -> Line:
    return fit_lines(points, signs, np.array([C]), tolerance)[0]


def fit_lines(points: np.ndarray, signs: np.ndarray, Cs: np.ndarray, tolerance: float = EXACT) -> list[Line]:
    """Return the solutions for ascending `Cs`. SMO's answer is kept only if its duality gap proves it."""
    centre = points.mean(axis=0)
    centred = points - centre
    lines = {}
    stiffness = Cs * (centred**2).sum() / max(1, points.shape[1] / _FEW_FEATURES) ** 2
    quick_Cs = Cs[stiffness <= _MAX_STIFFNESS]
    if len(quick_Cs) and len(points) <= _MAX_SMO_ROWS:
        path = solve(LINEAR.gram(centred, centred, None), signs, quick_Cs)
        for C, beta, intercept in zip(quick_Cs.tolist(), path.beta, path.intercept, strict=True):
            theta = beta @ centred
            line = _polished(Line(points, signs, C, theta, intercept - theta @ centre, np.abs(beta)))
            if _is_proved(line, tolerance):
                lines[C] = line
    return [lines.get(C) or Line(points, signs, C, *solve_exactly(points, signs, C)) for C in Cs.tolist()]


def _is_proved(line: Line, tolerance: float) -> bool:
    if line.objective - line.dual_value > tolerance * line.objective:
        return False
    # At a tiny C the objective hardly depends on θ₀, and the gap alone would pass a wrong one.
    return tolerance > EXACT or bool((line.alpha[line.inside | line.wrong] == line.C).all())


def _polished(line: Line) -> Line:
    """Put the points with 0 < α < C exactly on the margin, as SMO leaves them only close to it."""
    free = (line.alpha > 0) & (line.alpha < line.C)
    if not 0 < free.sum() <= _MAX_POLISHED_ROWS:
        return line
    centre = line.points.mean(axis=0)
    rows = line.points[free] - centre
    system = np.pad(rows @ rows.T, (0, 1), constant_values=1)
    system[-1, -1] = 0
    step = np.linalg.lstsq(system, np.append((line.signs - line.z)[free], 0))[0]
    alpha = line.alpha.copy()
    alpha[free] += line.signs[free] * step[:-1]
    if alpha.min() < 0 or alpha.max() > line.C:
        return line
    turn = step[:-1] @ rows
    intercept = line.intercept + step[-1] - turn @ centre
    return Line(line.points, line.signs, line.C, line.theta + turn, intercept, alpha)


def best_intercepts(scores: np.ndarray, signs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the θ₀ with the least total cost for each row of θᵀx, and which points then have a cost.

    As θ₀ rises past a point's corner, that point starts or stops to cost. The slope of the total is zero
    once as many corners are passed as there are points of class 1.
    """
    corners = signs - scores
    ones = np.count_nonzero(signs > 0)
    order = np.argpartition(corners, [ones - 1, ones], axis=1)
    passed = np.zeros(scores.shape, bool)
    np.put_along_axis(passed, order[:, :ones], True, axis=1)
    intercepts = np.take_along_axis(corners, order[:, ones - 1 : ones + 1], axis=1).mean(axis=1)
    return intercepts, passed != (signs > 0)


def level_ends(plane: Plane, model: Straight, level: float = 0) -> np.ndarray:
    """Return two points on z = level, far outside the picture."""
    length = float(np.linalg.norm(model.theta))
    has_direction = length * plane.size > _ROUNDING
    normal = model.theta / length if has_direction else np.array([1.0, 0])
    middle = plane.frame.mean(axis=0)
    reach = 4 * plane.size
    rise = level - model.intercept - middle @ model.theta
    offset = np.clip(rise / max(length, _ROUNDING / plane.size), -reach, reach)
    along = np.array([-normal[1], normal[0]])
    return middle + offset * normal + reach * np.array([along, -along])
