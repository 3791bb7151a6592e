"""The linear SVM of the lecture: minimise C Σ cost + ½ Σ θⱼ², with θ₀ free."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmdash.errors import InputError
from svmdash.studies.plane.boundary import NEVER_STOP
from svmdash.svm.kernels import LINEAR
from svmdash.svm.smo import working_set
from svmdash.svm.solver import Path, solve_path

_MAX_POLISHED_ROWS = 20
_ON_THE_MARGIN = 2e-3


def hinge_cost(z: np.ndarray, signs: np.ndarray | float) -> np.ndarray:
    """cost₁ where the sign is +1, and cost₀ where it is −1."""
    return np.maximum(0, 1 - signs * z)


@dataclass(frozen=True, eq=False)
class Line:
    """Weights, and what they mean for the rows that they were fitted to."""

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
        return hinge_cost(self.z, self.signs)

    @property
    def norm(self) -> float:
        return float(np.linalg.norm(self.theta))

    @property
    def is_flat(self) -> bool:
        """Where no line helps, θ is zero but for rounding, and every row is given the larger class."""
        return bool(np.ptp(self.z) < 2 * _ON_THE_MARGIN and abs(self.z[0]) > 0.9)

    @property
    def width(self) -> float:
        """Of the whole margin: 1/‖θ‖ on each side."""
        return np.inf if self.is_flat or not self.norm else 2 / self.norm

    @property
    def penalty(self) -> float:
        return self.norm**2 / 2

    @property
    def objective(self) -> float:
        return self.C * float(self.slack.sum()) + self.penalty

    @property
    def wrong(self) -> np.ndarray:
        return (self.z >= 0) != (self.signs > 0)

    @property
    def inside(self) -> np.ndarray:
        return (self.slack > _ON_THE_MARGIN) & ~self.wrong

    @property
    def on_margin(self) -> np.ndarray:
        return (self.alpha > 0) & ~self.inside & ~self.wrong


def solve(gram: np.ndarray, signs: np.ndarray, Cs: np.ndarray) -> Path:
    return solve_path(
        gram, np.ascontiguousarray(signs, float), np.array(Cs, float), working_set(len(signs)), NEVER_STOP
    )


def fit_lines(points: np.ndarray, signs: np.ndarray, Cs: np.ndarray) -> list[Line]:
    """For ascending `Cs`."""
    centre = points.mean(axis=0)
    path = solve(LINEAR.gram(points - centre, points - centre, None), signs, Cs)
    lines = []
    for C, beta, intercept in zip(Cs, path.beta, path.intercept, strict=True):
        theta = beta @ points
        lines.append(
            _polished(Line(points, signs, float(C), theta, intercept - theta @ centre, np.abs(beta)))
        )
    return lines


def fit_line(points: np.ndarray, signs: np.ndarray, C: float) -> Line:
    return fit_lines(points, signs, np.array([C]))[0]


def _polished(line: Line) -> Line:
    """Put the free rows exactly on the margin, or C magnifies the solver's gap until a hand can win."""
    free = (line.alpha > 0) & (line.alpha < line.C)
    if not 0 < free.sum() <= _MAX_POLISHED_ROWS:
        return line
    rows = line.points[free]
    system = np.pad(rows @ rows.T, (0, 1), constant_values=1)
    system[-1, -1] = 0
    step = np.linalg.lstsq(system, np.append((line.signs - line.z)[free], 0))[0]
    theta, intercept = line.theta + step[:-1] @ rows, line.intercept + step[-1]
    exact = Line(line.points, line.signs, line.C, theta, intercept, line.alpha)
    return exact if exact.objective < line.objective else line


def hand_line(points: np.ndarray, signs: np.ndarray, C: float, ends: np.ndarray) -> Line:
    """The line through two places, with the ‖θ‖ and the side for class 1 that make its objective least."""
    along = ends[1] - ends[0] if np.any(ends[1] != ends[0]) else np.array([1.0, 0])
    across = np.array([-along[1], along[0]]) / np.linalg.norm(along)
    lines = []
    for normal in (across, -across):
        theta = normal * _best_norm(signs * ((points - ends[0]) @ normal), C)
        lines.append(Line(points, signs, C, theta, -theta @ ends[0], np.zeros(len(points))))
    return min(lines, key=lambda line: line.objective)


def _best_norm(clearances: np.ndarray, C: float) -> float:
    """While the k nearest rows pay, the best norm is C × their sum; the kth stops at 1 / its own."""
    nearest_first = np.sort(clearances)
    stops_paying = 1 / np.maximum(nearest_first, 1e-300)
    # Not quite zero, so that even a hopeless line keeps its direction.
    return float(max(np.minimum(C * np.cumsum(nearest_first), stops_paying).max(), 1e-6))


def most_influential(line: Line) -> int:
    """The row that costs the most, unless it is the last of its class."""
    has_company = np.array([np.count_nonzero(line.signs == sign) > 1 for sign in (-1, 1)])[
        (line.signs > 0) * 1
    ]
    if not has_company.any():
        raise InputError("Each class has a single row, so none can be left out. Add points.")
    return int(np.where(has_company, -line.signs * line.z, -np.inf).argmax())


def turn_between(first: Line, second: Line) -> float:
    """In degrees."""
    cosine = first.theta @ second.theta / max(first.norm * second.norm, 1e-300)
    return float(np.degrees(np.arccos(np.clip(cosine, -1, 1))))
