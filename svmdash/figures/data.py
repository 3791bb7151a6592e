"""Pictures of a table before any model."""

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.figures.theme import Figure, axis, colour_of, figure, literal
from svmdash.studies.data import Spread

_PATTERNS = ("", "/", ".", "x", "\\", "-", "+")


def _fill(code: int) -> dict[str, object]:
    """Bars have no shape, so a pattern stands in for it."""
    pattern = {"shape": _PATTERNS[code % len(_PATTERNS)], "fillmode": "overlay", "fgopacity": 0.25, "size": 6}
    return {"color": colour_of(code), "pattern": pattern}


def _named_ticks(names: list[object]) -> dict[str, object]:
    return {"tickvals": list(range(len(names))), "ticktext": [literal(name, 16) for name in names]}


def balance_figure(data: Dataset) -> Figure:
    traces = [
        {
            "type": "bar",
            "x": [code],
            "y": [size],
            "text": [f"{size:,}"],
            "marker": _fill(code),
            "hoverinfo": "y",
        }
        | {"textposition": "outside", "cliponaxis": False}
        for code, size in enumerate(data.class_sizes.tolist())
    ]
    xaxis = axis(literal(data.labels.name, 40), **_named_ticks(data.classes.tolist()))
    return figure(traces, xaxis, axis("rows"), showlegend=False, barmode="stack")


def spread_figure(data: Dataset, spread: Spread) -> Figure:
    places = spread.bins.tolist() if isinstance(spread.bins, np.ndarray) else list(range(len(spread.bins)))
    ticks = {} if isinstance(spread.bins, np.ndarray) else _named_ticks(list(spread.bins))
    traces = [
        {"type": "bar", "x": places, "y": counts.tolist(), "name": literal(name), "marker": _fill(code)}
        for code, (name, counts) in enumerate(zip(data.classes, spread.counts, strict=True))
    ]
    xaxis = axis(literal(spread.title, 40), showgrid=False, **ticks)
    return figure(traces, xaxis, axis("rows"), barmode="stack", bargap=0.08, showlegend=len(traces) <= 10)
