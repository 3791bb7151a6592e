"""How often each class was taken for each other."""

from collections.abc import Sequence

import numpy as np

from svmdash.figures.theme import FAINT, Figure, axis, figure, literal
from svmdash.wording import tr

_MAX_NUMBERED_CLASSES = 12
_SHORT_NAME = 14
_SHADES = [[0, FAINT], [1, "#5b40c8"]]
"""A full cell stays dark under both themes, so that Plotly writes its count in white."""


def short_names(classes: Sequence[object] | np.ndarray) -> list[str]:
    """Return names that fit on an axis, and that still tell the classes apart."""
    names = [" ".join(str(each).split()) for each in classes]
    for kept in range(_SHORT_NAME // 2, max(map(len, names)) // 2 + 2):
        short = [name if len(name) <= 2 * kept + 1 else f"{name[:kept]}…{name[-kept:]}" for name in names]
        if len(set(short)) == len(set(names)):
            names = short
            break
    return [literal(name, len(name)) for name in names]


def confusion_figure(counts: np.ndarray, classes: np.ndarray) -> Figure:
    """Return a matrix of counts by [actual, predicted] class, shaded by the share of the actual class."""
    places = list(range(len(classes)))
    cells = {
        "type": "heatmap",
        "z": (counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)).round(4).tolist(),
        "zmin": 0,
        "zmax": 1,
        "colorscale": _SHADES,
        "showscale": False,
        "xgap": 1,
        "ygap": 1,
        "text": counts.tolist(),
        "hovertemplate": tr(
            "Rows: {count} ({share} of the class){end}",
            count="%{text}",
            share="%{z:.0%}",
            end="<extra></extra>",
        ),
    }
    if len(places) <= _MAX_NUMBERED_CLASSES:
        cells |= {"texttemplate": "%{text:,}", "textfont": {"size": 18 if len(places) <= 4 else 12}}
    ticks = {"tickvals": places, "ticktext": short_names(classes), "showgrid": False}
    return figure(
        [cells], axis(tr("predicted class"), **ticks), axis(tr("actual class"), autorange="reversed", **ticks)
    )
