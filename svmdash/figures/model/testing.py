"""How a model does on the test rows."""

import numpy as np

from svmdash.figures.theme import (
    ACCENT,
    SOFT_INK,
    Figure,
    axis,
    figure,
    line,
    named,
)


def curve_figure(
    x: np.ndarray, y: np.ndarray, titles: tuple[str, str], chance: tuple[float, float]
) -> Figure:
    every = np.unique(np.linspace(0, len(x) - 1, 1000).astype(int))
    traces = [
        line([0, 1], list(chance), SOFT_INK, 1.2, "dash", **named("guessing")),
        line(x[every], y[every], ACCENT, 2.5, **named("model", "%{x:.3f}, %{y:.3f}")),
    ]
    return figure(traces, axis(titles[0], range=[-0.02, 1.02]), axis(titles[1], range=[-0.02, 1.02]))
