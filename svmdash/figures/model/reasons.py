"""What a model relies on, over all rows and for one."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from svmdash.data.schema import Kind
from svmdash.figures.theme import ACCENT, INK, SOFT_INK, Figure, axis, colour_of, figure, line, literal, named
from svmdash.models.effects import PartialDependence
from svmdash.models.importance import ColumnImportance
from svmdash.studies.model.reasons import shown_value
from svmdash.tuning.metrics import METRICS
from svmdash.wording import Message, tr

MAX_BARS = 12
_LONGEST_NAME = 34
_ZERO = {"zeroline": True, "zerolinecolor": SOFT_INK}


def _bars(names: Sequence[str], values: Any, colours: Any, xaxis: dict[str, Any], **trace: Any) -> Figure:
    """Return a bar for each name, which is safe for Plotly already. Bar i is drawn at the height i."""
    places = list(range(len(names)))
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": [float(value) for value in values],
        "y": places,
        "marker": {"color": colours},
        "hovertemplate": "%{x:.3f}<extra></extra>",
    }
    # A few bars keep the thickness that they would have among more.
    span = [max(len(names), 6) - 0.4, -0.6]
    yaxis = axis(tickvals=places, ticktext=list(names), range=span, showgrid=False, fixedrange=True)
    margin = {"l": 8, "r": 8, "t": 8, "b": 40}
    return figure([bars | trace], xaxis, yaxis, showlegend=False, margin=margin)


def importance_figure(found: ColumnImportance, marked: str | None) -> Figure:
    table = found.table.head(MAX_BARS)
    return _bars(
        [literal(name) for name in table.index],
        table["importance"],
        [ACCENT if name == marked else colour_of(8) for name in table.index],
        axis(tr("{metric} lost when shuffled", metric=METRICS[found.metric]), **_ZERO),
        error_x={"array": (table["high"] - table["importance"]).tolist(), "color": INK, "thickness": 1.2},
    )


def effect_figure(effect: PartialDependence, kind: Kind, code: int) -> Figure:
    assert effect.probabilities is not None
    shares = effect.probabilities.iloc[:, code]
    title = tr("mean probability of “{label}”", label=literal(shares.name))
    span = [0, min(1.02, 1.15 * float(shares.max()))]
    if kind == Kind.CATEGORY:
        shares = shares.head(MAX_BARS).sort_values(ascending=False)
        return _bars([literal(value) for value in shares.index], shares, ACCENT, axis(title, range=span))
    values = shares.index.tolist()
    if kind == Kind.DATE:
        values = [shown_value(value, kind) for value in values]
    curve = line(values, shares.tolist(), ACCENT, 2.5, mode="lines+markers", **named("", "%{x}: %{y:.3f}"))
    return figure([curve], axis(literal(effect.column)), axis(title, range=span))


def towards_figure(
    names: Sequence[str], values: Sequence[float] | pd.Series, sides: tuple[int, int], classes: np.ndarray
) -> Figure:
    """Return bars that point right for the class at `sides[0]`, and left for that at `sides[1]`."""
    right, left = sides
    title = tr(
        "← “{left}”   |   “{right}” →", left=literal(classes[left], 14), right=literal(classes[right], 14)
    )
    colours = [colour_of(right if value > 0 else left) for value in values]
    return _bars([_literal(name) for name in names], values, colours, axis(title, **_ZERO))


def weights_figure(names: Sequence[str], weights: pd.Series, label: object, code: int) -> Figure:
    colours = [colour_of(code if weight > 0 else 8) for weight in weights]
    xaxis = axis(tr("weight for “{label}”", label=literal(label)), **_ZERO)
    return _bars([_literal(name) for name in names], weights, colours, xaxis)


def _literal(name: str) -> str:
    """Make a name safe. A message stays one, with its values made safe, so that it can be translated."""
    if isinstance(name, Message):
        values = {
            key: literal(value, 20) if isinstance(value, str) else value for key, value in name.values.items()
        }
        return Message(name.template, name.plural, values)
    return literal(name, _LONGEST_NAME)
