"""Choosing a model, and judging it."""

import numpy as np

from svmdash.figures.theme import (
    ACCENT,
    INK,
    PAPER,
    PURPLES,
    SOFT_INK,
    Figure,
    area,
    axis,
    colour_of,
    dots,
    figure,
    line,
    literal,
    named,
)
from svmdash.models.testing import HeldOutScores
from svmdash.studies.model.advice import MANY_ROWS, MAX_FEATURES, MAX_ROWS_FOR_A_KERNEL, MUCH_LARGER, Advice
from svmdash.studies.model.comparison import Entry
from svmdash.tuning.metrics import METRICS

_MAX_NUMBERED_CLASSES = 12


def regime_figure(advice: Advice) -> Figure:
    least, rows, features = 5, 2e6, max(1e5, 3.0 * advice.features)
    knee, some, many = MAX_FEATURES / MUCH_LARGER, MAX_ROWS_FOR_A_KERNEL, MANY_ROWS
    regions = {
        "Logistic regression<br>or linear SVM": (
            [least, features / MUCH_LARGER, least],
            [least * MUCH_LARGER, features, features],
            (130, 2e4),
        ),
        "Gaussian SVM": (
            [least, least, knee, some, some],
            [0.7, least * MUCH_LARGER, MAX_FEATURES, MAX_FEATURES, 0.7],
            (800, 150),
        ),
        "More<br>features,<br>then linear": (
            [many, many, rows, rows],
            [0.7, MAX_FEATURES, MAX_FEATURES, 0.7],
            (3.2e5, 150),
        ),
    }
    traces = [area(x, y, colour_of(code, 0.2)) for code, (x, y, _) in enumerate(regions.values())]
    places = np.array([*(place for _, _, place in regions.values()), (1.2e5, 6e3)])
    words = {"mode": "text", "text": [*regions, "The rule is silent"], "textfont": {"size": 12}}
    here = {"symbol": "star", "size": 18, "color": INK, "line": {"color": PAPER, "width": 1.5}}
    about = named("this table", "m = %{x:,}, n = %{y:,}")
    traces += [
        line(places[:, 0], places[:, 1]) | words,
        dots([advice.rows], [advice.features], here, **about),
    ]
    xaxis = axis("m, rows", type="log", dtick=1, range=np.log10([least, rows]).tolist(), showgrid=False)
    yaxis = axis("n, features", type="log", dtick=1, range=np.log10([0.7, features]).tolist(), showgrid=False)
    return figure(traces, xaxis, yaxis, showlegend=True)


def comparison_figure(entries: list[Entry], metric: str) -> Figure:
    places = -np.arange(len(entries), dtype=float)
    scores = [float(entry.score) for entry in entries]
    spread = {"array": [float(entry.spread) for entry in entries], "color": SOFT_INK, "thickness": 1.5}
    colours = [ACCENT] + [SOFT_INK] * (len(entries) - 1)
    marks = dots(
        scores, places, {"color": colours, "size": 11}, error_x=spread, text=[each.name for each in entries]
    )
    notes = [
        {
            "text": f"<b>{entry.name}</b>  {entry.score:.3f} ± {entry.spread:.3f} · {entry.seconds:.2f} s",
            **{
                "xref": "paper",
                "x": 0,
                "xanchor": "left",
                "y": place + 0.38,
                "showarrow": False,
                "font": {"size": 12},
            },
        }
        for entry, place in zip(entries, places.tolist(), strict=True)
    ]
    yaxis = axis(tickvals=places.tolist(), showticklabels=False, range=[0.6 - len(entries), 0.7])
    xaxis = axis(f"validation {METRICS[metric]}", showgrid=False)
    return figure([marks], xaxis, yaxis, annotations=notes, margin={"l": 8, "r": 8, "t": 8, "b": 40})


def confusion_figure(report: HeldOutScores) -> Figure:
    counts, places = report.confusion, list(range(len(report.classes)))
    cells = {
        **{"type": "heatmap", "z": (counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)).tolist()},
        **{"zmin": 0, "zmax": 1, "colorscale": PURPLES, "showscale": False},
        **{
            "xgap": 1,
            "ygap": 1,
            "text": counts.tolist(),
            "hovertemplate": "%{text} rows, %{z:.0%} of the class<extra></extra>",
        },
        "texttemplate": "%{text}" if len(places) <= _MAX_NUMBERED_CLASSES else "",
    }
    ticks = {
        "tickvals": places,
        "ticktext": [literal(name, 12) for name in report.classes],
        "showgrid": False,
    }
    return figure([cells], axis("predicted", **ticks), axis("actual", autorange="reversed", **ticks))


def curve_figure(
    x: np.ndarray, y: np.ndarray, titles: tuple[str, str], chance: tuple[float, float]
) -> Figure:
    every = np.unique(np.linspace(0, len(x) - 1, 1000).astype(int))
    traces = [
        line([0, 1], list(chance), SOFT_INK, 1.2, "dash", **named("guessing")),
        line(x[every], y[every], ACCENT, 2.5, **named("model", "%{x:.3f}, %{y:.3f}")),
    ]
    return figure(traces, axis(titles[0], range=[-0.02, 1.02]), axis(titles[1], range=[-0.02, 1.02]))
