"""The solver's own SMO, run one step at a time."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from svmdash.studies.plane.linear import Line, best_intercepts
from svmdash.studies.plane.projection import Plane
from svmdash.svm.gram_rows import COMPACT
from svmdash.svm.kernels import LINEAR
from svmdash.svm.smo import smo, working_set

MAX_POINTS = 20
MAX_STEPS = 300
_CLOSED_GAP = 1e-4
"""A run ends when its duality gap is under this share of the objective."""
_SMALLEST_VIOLATION = 1e-6
_ROUNDING = 1e-12

Pair = tuple[int, int]


class Pick(NamedTuple):
    """A pick makes one step use two points of the learner's choice. They are given by `Plane.rows`."""

    step: int
    first: int
    second: int


@dataclass(frozen=True, eq=False)
class Run:
    lines: list[Line]
    """There is a line for the start and one after each step, each with the θ₀ that suits its θ best."""
    pairs: list[Pair]
    """These are the positions of the two points that each step changed."""

    @property
    def steps(self) -> int:
        return len(self.pairs)

    @property
    def finished(self) -> bool:
        return is_optimal(self.lines[-1])


def few_points(plane: Plane) -> Plane:
    """Return a sample that is small enough to follow, in a frame that fits it."""
    few = plane.at_most(MAX_POINTS)
    border = 0.3 * plane.unit
    return replace(few, frame=np.array([few.points.min(axis=0) - border, few.points.max(axis=0) + border]))


def is_optimal(line: Line) -> bool:
    return line.objective - line.dual_value <= _CLOSED_GAP * line.objective


def run_smo(plane: Plane, C: float, picks: tuple[Pick, ...] = ()) -> Run:
    """Run from α = 0. Where a pick names points that are absent or cannot move, the solver chooses."""
    positions = {row: position for position, row in enumerate(plane.rows.tolist())}
    chosen = {
        pick.step: (positions[pick.first], positions[pick.second])
        for pick in picks
        if pick.first in positions and pick.second in positions
    }
    lines = [_line_for(plane.points, plane.signs, C, np.zeros(len(plane)))]
    pairs: list[Pair] = []
    solver = _Solver(plane.points)
    while len(pairs) < MAX_STEPS and not is_optimal(lines[-1]):
        stepped = solver.step(lines[-1], chosen.get(len(pairs))) or solver.step(lines[-1], None)
        if stepped is None:
            break
        lines.append(stepped[0])
        pairs.append(stepped[1])
    return Run(lines, pairs)


def smo_step(line: Line, pair: Pair | None = None) -> tuple[Line, Pair] | None:
    """Return the line after one step and the pair that it changed, or None if the dual value cannot rise."""
    return _Solver(line.points).step(line, pair)


class _Solver:
    """This holds what all the steps on some points share."""

    def __init__(self, points: np.ndarray) -> None:
        centred = points - points.mean(axis=0)
        self.gram = LINEAR.gram(centred, centred, None)
        self.everyone = working_set(len(points))

    def step(self, line: Line, pair: Pair | None) -> tuple[Line, Pair] | None:
        """The solver picks from its working set, so a working set of two points makes it use that pair."""
        members = np.arange(len(line.signs)) if pair is None else np.array(pair)
        size = len(members)
        beta = line.alpha * line.signs
        bounds = line.C * line.signs[members]
        work = self.everyone if pair is None else working_set(size)
        work.rows[:size] = members
        work.residual[:size] = (line.signs - line.z)[members]
        work.beta[:size] = beta[members]
        work.lower[:size] = np.minimum(bounds, 0)
        work.upper[:size] = np.maximum(bounds, 0)
        work.diagonal[:size] = self.gram.diagonal()[members]
        smo(self.gram, work, size, COMPACT, _SMALLEST_VIOLATION, 1)

        changed = members[work.beta[:size] != beta[members]].tolist()
        if len(changed) != 2:
            return None
        beta[members] = work.beta[:size]
        # An α that rounding left just off its bound would count as free, and waste a step.
        alpha = np.abs(beta)
        alpha[alpha < _ROUNDING * alpha.max()] = 0
        alpha[alpha > (1 - _ROUNDING) * line.C] = line.C
        return _line_for(line.points, line.signs, line.C, alpha), (changed[0], changed[1])


def _line_for(points: np.ndarray, signs: np.ndarray, C: float, alpha: np.ndarray) -> Line:
    theta = (alpha * signs) @ (points - points.mean(axis=0))
    intercepts, _ = best_intercepts((points @ theta)[None], signs)
    return Line(points, signs, C, theta, float(intercepts[0]), alpha)


def forces(line: Line) -> np.ndarray:
    """Return each point's push on the boundary. It has length α, and leads away from its own side."""
    if not line.norm:
        return np.zeros_like(line.points)
    return -(line.alpha * line.signs)[:, None] * line.theta / line.norm
