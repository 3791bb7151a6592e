"""Where the points stand against the margin."""

import numpy as np

from svmdash.studies.plane.linear import Line


def slack_ends(line: Line) -> tuple[np.ndarray, np.ndarray]:
    """Return the points that have slack, and for each the nearest place on its own edge of the margin."""
    short = line.inside | line.wrong
    shortfall = (line.slack * line.signs)[short, None] * line.theta / line.norm**2
    return line.points[short], line.points[short] + shortfall
