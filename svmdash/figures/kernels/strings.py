"""A bar for each of some substrings."""

import pandas as pd

from svmdash.figures.theme import Figure, axis, figure, literal, with_fixed_margins

_MARGIN = 104
_CHARACTERS_IN_THE_MARGIN = 12


def substrings_figure(values: pd.Series, title: str, colours: list[str] | str) -> Figure:
    """Draw horizontal bars, with the first on top. A space is shown as ␣."""
    places = list(range(len(values)))
    names = [literal(text.replace(" ", "␣")) for text in values.index]
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": values.to_numpy(float),
        "y": places,
        "marker": {"color": colours},
        "hovertemplate": "%{x:.3f}<extra></extra>",
    }
    yaxis = axis(tickvals=places, ticktext=names, range=[max(len(values), 8) - 0.5, -0.5], showgrid=False)
    yaxis["tickfont"] = {"family": "monospace", "size": 13}
    # There is room for the longest substrings, so that the bars stay in place as the length changes.
    chart = figure([bars], axis(title), yaxis, margin={"l": _MARGIN, "r": 16, "t": 4, "b": 40})
    # Other scripts can be wider, and Plotly has to measure them.
    fits = all(text.isascii() and len(text) <= _CHARACTERS_IN_THE_MARGIN for text in values.index)
    return with_fixed_margins(chart, _MARGIN) if fits else chart
