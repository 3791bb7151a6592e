"""How far one point turns the boundary."""

from dataclasses import dataclass

import numpy as np

from svmdash.errors import InputError
from svmdash.studies.plane.linear import Line, fit_line
from svmdash.studies.plane.projection import Plane
from svmdash.wording import tr

SMALL_C = 0.1


@dataclass(frozen=True, eq=False)
class Influence:
    """This holds the fits at one C with a point and without it."""

    position: int
    line: Line
    without: Line

    @property
    def turn(self) -> float:
        return turn_between(self.line, self.without)

    @property
    def alpha(self) -> float:
        return float(self.line.alpha[self.position])


def influences(plane: Plane, C: float) -> tuple[Influence, Influence]:
    """Return the influence of the costliest point, at a small C and at this one."""
    gentle = fit_line(plane.points, plane.signs, SMALL_C)
    position = most_influential(gentle)
    others = np.arange(len(plane)) != position

    def influence(line: Line) -> Influence:
        return Influence(position, line, fit_line(plane.points[others], plane.signs[others], line.C))

    return influence(gentle), influence(fit_line(plane.points, plane.signs, C))


def most_influential(line: Line) -> int:
    """Return the point that costs the most, unless it is the last of its class."""
    codes = (line.signs > 0).astype(int)
    has_company = np.bincount(codes)[codes] > 1
    if not has_company.any():
        raise InputError(tr("Each class has a single point, so none can be left out. Add points."))
    return int(np.where(has_company, -line.signs * line.z, -np.inf).argmax())


def turn_between(first: Line, second: Line) -> float:
    """Return the angle between two lines' θ, in degrees."""
    cosine = first.theta @ second.theta / max(first.norm * second.norm, 1e-300)
    return float(np.degrees(np.arccos(np.clip(cosine, -1, 1))))
