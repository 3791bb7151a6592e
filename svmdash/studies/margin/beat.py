"""A boundary that is drawn by hand, and what it costs."""

import numpy as np

from svmdash.studies.plane.linear import Line, level_ends
from svmdash.studies.plane.projection import Place, Plane

MATCHED = 0.005
"""A line matches the solver's if its objective is higher by less than this share."""
_EXACT_DECIMALS = 9


def hand_line(points: np.ndarray, signs: np.ndarray, C: float, ends: np.ndarray) -> Line:
    """Return the line through two ends, with the ‖θ‖ and the side for class 1 that cost it the least."""
    along = ends[1] - ends[0] if np.any(ends[1] != ends[0]) else np.array([1.0, 0])
    across = np.array([-along[1], along[0]]) / np.linalg.norm(along)
    lines = []
    for normal in (across, -across):
        theta = normal * _best_norm(signs * ((points - ends[0]) @ normal), C)
        lines.append(Line(points, signs, C, theta, -theta @ ends[0], np.zeros(len(points))))
    return min(lines, key=lambda line: line.objective)


def _best_norm(clearances: np.ndarray, C: float) -> float:
    """While the k nearest points cost, the best norm is C × their sum. The kth stops at 1 / its own."""
    nearest_first = np.sort(clearances)
    stops_costing = 1 / np.maximum(nearest_first, 1e-300)
    best = np.minimum(C * np.cumsum(nearest_first), stops_costing).max()
    # It is not quite zero, so that even a hopeless line keeps its direction.
    return float(max(best, 1e-6 / max(np.abs(clearances).max(), 1)))


def projections(line: Line) -> np.ndarray:
    """Return each point's p."""
    return line.z / line.norm


def smallest_projection(line: Line) -> float:
    """Return how far the nearest point is on its own side. It is negative if a point is on the wrong one."""
    return float((line.signs * projections(line)).min())


def feet(line: Line) -> np.ndarray:
    """Return the place on the boundary that is nearest to each point."""
    return line.points - projections(line)[:, None] * line.theta / line.norm


def starting_ends(plane: Plane) -> tuple[Place, ...]:
    offsets = np.ptp(plane.frame, axis=0) * np.array([[-0.32, 0.1], [0.32, -0.12]])
    return tuple(plane.place_of(end) for end in plane.frame.mean(axis=0) + offsets)


def ends_on(plane: Plane, line: Line) -> tuple[Place, ...] | None:
    """Return two handles on a boundary, well inside the frame. Return None if it misses the frame."""
    start, stop = level_ends(plane, line)
    along = np.where(stop != start, stop - start, 1e-100)
    crossings = (plane.frame - start) / along
    enters = crossings.min(axis=0).max()
    leaves = crossings.max(axis=0).min()
    if line.is_flat or enters >= leaves:
        return None
    shares = enters + (leaves - enters) * np.array([0.15, 0.85])
    return tuple(plane.place_of(start + share * along, _EXACT_DECIMALS) for share in shares)
