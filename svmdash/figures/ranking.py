"""Named things, one under another, each with a number."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from svmdash.figures.theme import ACCENT, SOFT_INK, Figure, axis, dots, figure, literal
from svmdash.wording import tr


def ranking_figure(
    names: Sequence[str], scores: Sequence[float], errors: Sequence[float], marked: int, title: str
) -> Figure:
    """Return a score with an error bar for each of our own names. Item i is drawn at the height −i."""
    places = (-np.arange(len(names), dtype=float)).tolist()
    colours = [ACCENT if number == marked else SOFT_INK for number in range(len(names))]
    bars = {"array": [float(error) for error in errors], "color": SOFT_INK, "thickness": 1.5}
    marks = dots([float(score) for score in scores], places, {"color": colours, "size": 11}, error_x=bars)
    # The names stand above their marks, where a narrow chart does not cut them short.
    labels = [
        {
            "text": tr("<b>{score:.3f}</b>  {name}", score=score, name=name),
            "xref": "paper",
            "x": 0,
            "xanchor": "left",
            "y": place + 0.4,
            "showarrow": False,
            "font": {"size": 12, "color": colour},
        }
        for name, score, place, colour in zip(names, scores, places, colours, strict=True)
    ]
    yaxis = axis(tickvals=places, showticklabels=False, range=[0.6 - len(names), 0.75], fixedrange=True)
    margin = {"l": 8, "r": 8, "t": 8, "b": 40}
    return figure([marks], axis(title, showgrid=False), yaxis, annotations=labels, margin=margin)


def bars_figure(values: pd.Series, title: str) -> Figure:
    """Return a horizontal bar for each of the user's names in the index, with the first at the top."""
    places = list(range(len(values)))
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": values.astype(float).tolist(),
        "y": places,
        "marker": {"color": ACCENT},
        "hovertemplate": "%{x:.3~g}<extra></extra>",
    }
    yaxis = axis(
        tickvals=places,
        ticktext=[literal(name) for name in values.index],
        autorange="reversed",
        showgrid=False,
    )
    return figure([bars], axis(title), yaxis, showlegend=False, margin={"l": 8, "r": 8, "t": 8, "b": 40})
