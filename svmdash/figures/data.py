"""Pictures of a table before any model."""

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.figures.confusion import short_names
from svmdash.figures.theme import Figure, axis, colour_of, figure, literal
from svmdash.studies.data import Spread
from svmdash.wording import tr

_PATTERNS = ("", "/", ".", "x", "\\", "-", "+")
_LONGEST_HOVER = 80


def _fill(code: int) -> dict[str, object]:
    """Bars have no shape, so a pattern stands in for it."""
    pattern = {"shape": _PATTERNS[code % len(_PATTERNS)], "fillmode": "overlay", "fgopacity": 0.25, "size": 6}
    return {"color": colour_of(code), "pattern": pattern}


def _named_ticks(names: list[str]) -> dict[str, object]:
    return {"tickvals": list(range(len(names))), "ticktext": names}


def balance_figure(data: Dataset) -> Figure:
    traces = [
        {
            "type": "bar",
            "x": [code],
            "y": [size],
            "text": [f"{size:,}"],
            "textposition": "outside",
            "cliponaxis": False,
            "marker": _fill(code),
            "hovertext": [literal(name, _LONGEST_HOVER)],
            "hoverinfo": "text+y",
        }
        for code, (name, size) in enumerate(zip(data.classes, data.class_sizes.tolist(), strict=True))
    ]
    xaxis = axis(literal(data.labels.name, 40), showgrid=False, **_named_ticks(short_names(data.classes)))
    return figure(traces, xaxis, axis(tr("rows")), showlegend=False, barmode="stack")


def spread_figure(data: Dataset, spread: Spread) -> Figure:
    if isinstance(spread.bins, np.ndarray):
        places = spread.bins.tolist()
        ticks = {}
    else:
        names = short_names(spread.bins) if spread.bins else []
        if spread.has_others:
            names.append(tr("(others)"))
        places = list(range(len(names)))
        ticks = _named_ticks(names)
    traces = [
        {"type": "bar", "x": places, "y": counts.tolist(), "name": name, "marker": _fill(code)}
        for code, (name, counts) in enumerate(zip(short_names(data.classes), spread.counts, strict=True))
    ]
    title = literal(spread.column, 40)
    if spread.is_length:
        title = tr("{column}: length in characters", column=title)
    xaxis = axis(title, showgrid=False, **ticks)
    return figure(traces, xaxis, axis(tr("rows")), barmode="stack", bargap=0.08, showlegend=len(traces) <= 10)
