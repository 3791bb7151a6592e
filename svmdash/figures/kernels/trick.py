"""Two points, the products of their features, and the work that a kernel saves."""

import math

import numpy as np

from svmdash.figures.theme import (
    ACCENT,
    ALARM,
    GOOD,
    INK,
    PAPER,
    SOFT_INK,
    Figure,
    axis,
    dots,
    dots_at,
    figure,
    line,
    named,
    with_fixed_margins,
)
from svmdash.studies.kernels.trick import MAX_DEGREE, REACH, feature_count, kernel_multiplications, powers
from svmdash.wording import tr

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_MAX_NAMED_BARS = 15


def points_figure(points: np.ndarray) -> Figure:
    spokes = np.array([points[0], (0, 0), points[1]])
    marker = {"size": 28, "color": PAPER, "line": {"color": ACCENT, "width": 3}}
    labels = {
        "mode": "markers+text",
        "text": ["<b>x</b>", "<b>x′</b>"],
        "textfont": {"color": INK, "size": 14},
    }
    traces = [
        line(spokes[:, 0], spokes[:, 1], ACCENT, 2),
        dots_at(points, marker, **labels, **named("", "%{x}, %{y}")),
    ]
    span = [-1.12 * REACH, 1.12 * REACH]
    options = {"range": span, "zeroline": True, "zerolinecolor": SOFT_INK, "dtick": 1, "constrain": "domain"}
    return figure(traces, axis("x₁", **options), axis("x₂", scaleanchor="x", **options))


def products_figure(products: np.ndarray, degree: int) -> Figure:
    names = [_power("x₁", first) + _power("x₂", second) or "1" for first, second in powers(degree)]
    bars = {
        "type": "bar",
        "y": products,
        "customdata": names,
        "marker": {"color": ACCENT},
        "hovertemplate": "%{customdata}: %{y:.4~g}<extra></extra>",
    }
    labels = names if len(names) <= _MAX_NAMED_BARS else []
    ticks = {"tickvals": list(range(len(labels))), "ticktext": labels}
    xaxis = axis(tr("feature"), range=[-0.5, len(names) - 0.5], showgrid=False, **ticks)
    low = min(float(products.min()), 0)
    high = float(products.max())
    span = [low - 0.05 * (high - low) if low else 0, high + 0.05 * (high - low)]
    yaxis = axis("φⱼ(x) × φⱼ(x′)", range=span, zeroline=True, zerolinecolor=SOFT_INK)
    return with_fixed_margins(figure([bars], xaxis, yaxis), left=60, bottom=56)


def work_figure(columns: int, degree: int) -> Figure:
    degrees = list(range(1, MAX_DEGREE + 1))
    traces = []
    for name, colour, count in (
        (tr("with φ"), ALARM, feature_count),
        (tr("with k"), GOOD, kernel_multiplications),
    ):
        counts = [float(count(columns, each)) for each in degrees]
        traces.append(line(degrees, counts, colour, 2.5, **named(name, "d = %{x}: %{y:.4~g}")))
        traces.append(dots([degree], [counts[degree - 1]], {"color": colour, "size": 11}))
    # Left alone, Plotly labels 2 and 5 between the powers of ten, which read as counts.
    decades = math.log10(feature_count(columns, MAX_DEGREE))
    title = tr("multiplications")
    ends = [math.log10(kernel_multiplications(columns, 1)) - 0.05 * decades, 1.05 * decades]
    yaxis = axis(title, type="log", exponentformat="power", dtick=math.ceil(decades / 7), range=ends)
    if feature_count(columns, MAX_DEGREE) < 1e4:
        highest = max(max(trace["y"]) for trace in traces)
        yaxis = axis(title, range=[-0.03 * highest, 1.05 * highest])
    xaxis = axis(tr("degree d"), dtick=1, tickangle=0, range=[0.5, MAX_DEGREE + 0.5])
    return with_fixed_margins(figure(traces, xaxis, yaxis), left=60, bottom=56)


def _power(symbol: str, power: int) -> str:
    if power < 2:
        return symbol if power else ""
    return symbol + str(power).translate(_SUPERSCRIPTS)
