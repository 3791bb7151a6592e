"""How a model does on the test rows."""

import numpy as np

from svmdash.figures.theme import ACCENT, SOFT_INK, Figure, axis, figure, line, named
from svmdash.wording import tr

_MAX_POINTS = 1000


def curve_figure(
    x: np.ndarray, y: np.ndarray, titles: tuple[str, str], chance: tuple[float, float]
) -> Figure:
    """Return a curve in the unit square. The line of guessing runs between the two heights in `chance`."""
    kept = np.unique(np.linspace(0, len(x) - 1, _MAX_POINTS).astype(int))
    traces = [
        line([0, 1], list(chance), SOFT_INK, 1.2, "dash", **named(tr("guessing"))),
        line(x[kept], y[kept], ACCENT, 2.5, **named(tr("model"), "%{x:.3f}, %{y:.3f}")),
    ]
    return figure(traces, axis(titles[0], range=[-0.02, 1.02]), axis(titles[1], range=[-0.02, 1.02]))
