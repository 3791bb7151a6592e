"""A sweep's heatmaps, and curves through one of its cells."""

from typing import Any

import numpy as np

from svmdash.figures.plane import curve_trace, curves_figure
from svmdash.figures.theme import (
    ACCENT,
    ALARM,
    GOOD,
    INK,
    PURPLES,
    SOFT_INK,
    Figure,
    Trace,
    axis,
    band,
    dots,
    figure,
    line,
    log_axis,
    named,
    upright,
)
from svmdash.studies.bias_variance.resamples import BiasVariance
from svmdash.studies.plane.projection import Plane
from svmdash.svm.kernels import SIGMA, gamma_of
from svmdash.tuning.grid import TRAINING, VALIDATION, Cell, Grid
from svmdash.tuning.metrics import METRICS

_STROKES = 10


def cell_edges(grid: Grid) -> tuple[np.ndarray, np.ndarray]:
    """Along the second axis, and along C."""

    def between(values: np.ndarray) -> np.ndarray:
        steps = np.diff(values) if len(values) > 1 else np.ones(1)
        return np.concatenate(
            [[values[0] - steps[0] / 2], values + np.append(steps, steps[-1])[: len(values)] / 2]
        )

    is_log = grid.spec.kernel.axis is SIGMA
    columns = np.exp(between(np.log(grid.values))) if is_log else between(np.nan_to_num(grid.values))
    return columns, np.exp(between(np.log(grid.Cs)))


def value_axis(grid: Grid, **options: Any) -> dict[str, Any]:
    own = grid.spec.kernel.axis
    if own is SIGMA:
        return log_axis("σ", grid.values, **options)
    return (
        axis(own.symbol, tickvals=grid.values.tolist(), **options) if own else axis(visible=False, **options)
    )


def _outline(cells: np.ndarray, xs: np.ndarray, ys: np.ndarray) -> tuple[list[Any], list[Any]]:
    padded, x, y = np.pad(cells, 1), [], []
    for row, column in np.argwhere(np.diff(padded, axis=1)[1:-1]):
        x += [xs[column], xs[column], None]
        y += [ys[row], ys[row + 1], None]
    for row, column in np.argwhere(np.diff(padded, axis=0)[:, 1:-1]):
        x += [xs[column], xs[column + 1], None]
        y += [ys[row], ys[row], None]
    return x, y


def _hover(grid: Grid, part: int, cell: Cell, finished: bool) -> str:
    gamma = f", γ = {gamma_of(grid.values[cell[1]]):.3g}" if grid.spec.kernel.axis is SIGMA else ""
    score = f"<b>{grid.means[part][cell]:.3f}</b> ± {grid.spreads[part][cell]:.3f} over folds"
    return f"{grid.name_of(cell)}{gamma}<br>{score}{'' if finished else '<br>unfinished'}"


def _cells_figure(
    grid: Grid, scores: np.ndarray, span: tuple[float, float], look: Trace, marks: list[Trace]
) -> Figure:
    """Cells still to come are blank."""
    (xs, ys), ticks = cell_edges(grid), np.linspace(*span, 5).tolist()
    labels = [f"{tick:.2f}" for tick in ticks]
    labels[0] = "≤" * bool((scores < span[0]).any()) + labels[0]
    bar = {"thickness": 9, "outlinewidth": 0, "xpad": 4, "ypad": 0, "tickvals": ticks, "ticktext": labels}
    cells = {
        **{"type": "heatmap", "x": xs.tolist(), "y": ys.tolist(), "zmin": span[0], "zmax": span[1]},
        "z": [[None if np.isnan(score) else score for score in row] for row in scores.tolist()],
        "colorbar": bar | {"tickfont": {"size": 11, "color": SOFT_INK}},
        "hoverongaps": False,
    }
    x_range = (np.log10(xs) if grid.spec.kernel.axis is SIGMA else xs)[[0, -1]].tolist()
    xaxis = value_axis(grid, range=x_range, showgrid=False)
    yaxis = log_axis("C", grid.Cs, range=np.log10(ys[[0, -1]]).tolist(), showgrid=False)
    return figure([cells | look, *marks], xaxis, yaxis, showlegend=True)


def heatmap_figure(
    grid: Grid, part: int, choose: bool = True, span: tuple[float, float] | None = None
) -> Figure:
    """With `choose`, the best cell and those tied with it are marked."""
    finished, centres, marks = grid.finished.to_numpy(), np.nan_to_num(grid.values), []
    if not finished.all():
        rows, columns = np.nonzero(~finished)
        cross = {"symbol": "x", "color": "white", "size": 9, "line": {"color": "black", "width": 1}}
        marks.append(dots(centres[columns], grid.Cs[rows], cross, **named("unfinished")))
    if choose and finished.any():
        row, column = grid.best_cell
        star = {"symbol": "star", "color": "white", "size": 15, "line": {"color": "black", "width": 1.2}}
        marks.append(dots([float(centres[column])], [float(grid.Cs[row])], star, **named("best")))
        marks.append(
            line(*_outline(grid.tied, *cell_edges(grid)), "#e0245e", 2, **named("tied with the top"))
        )
    hovers = [
        [_hover(grid, part, (r, c), done) for c, done in enumerate(row)] for r, row in enumerate(finished)
    ]
    look = {"colorscale": "Viridis", "text": hovers, "hovertemplate": "%{text}<extra></extra>"}
    return _cells_figure(grid, grid.means[part], span or colour_span(grid.means[part]), look, marks)


def gap_figure(grid: Grid) -> Figure:
    gaps = grid.means[TRAINING] - grid.means[VALIDATION]
    look = {"colorscale": PURPLES, "hovertemplate": "%{z:.3f}<extra></extra>"}
    return _cells_figure(grid, gaps, (0, max(float(np.nanmax(gaps)), 0.05)), look, [])


def colour_span(scores: np.ndarray) -> tuple[float, float]:
    """From a little above the worst, so that a few hopeless cells leave colours for the good ones."""
    known = scores[~np.isnan(scores)]
    high = float(known.max(initial=0)) or 1.0
    low = float(np.quantile(known, 0.2)) if len(known) else 0.0
    return float(np.clip(low, high - 0.25, high - 0.05)), high


def score_figure(
    x: np.ndarray,
    xaxis: dict[str, Any],
    means: np.ndarray,
    spreads: np.ndarray,
    metric: str,
    at: float | None = None,
) -> Figure:
    """`means` and `spreads` are [TRAINING | VALIDATION, x]."""
    traces = []
    for part, name, colour, dash in (
        (TRAINING, "training", SOFT_INK, "dash"),
        (VALIDATION, "validation", ACCENT, "solid"),
    ):
        about = named(name, f"{name}: %{{y:.3f}} at %{{x:.3~g}}")
        traces += [
            band(x, means[part], spreads[part], colour),
            line(x, means[part], colour, 2.5, dash, **about),
        ]
    return figure(traces, xaxis, axis(METRICS[metric]), shapes=[] if at is None else [upright(float(at))])


def parts_figure(
    x: np.ndarray, xaxis: dict[str, Any], parts: list[BiasVariance], at: float, floor: float | None
) -> Figure:
    traces = [
        line(
            x, [getattr(each, name) for each in parts], colour, 2.5, dash, **named(name, name + ": %{y:.3f}")
        )
        for name, colour, dash in (
            ("error", INK, "solid"),
            ("bias", ALARM, "dash"),
            ("variance", ACCENT, "dashdot"),
        )
    ]
    if floor is not None:
        traces.append(line(x[[0, -1]], [floor] * 2, GOOD, 1.5, "dot", **named("noise floor")))
    return figure(traces, xaxis, axis("share of rows", rangemode="tozero"), shapes=[upright(float(at))])


def resamples_figure(plane: Plane, curves: list[np.ndarray]) -> Figure:
    """A few strokes of several curves each: enough for overlaps to darken, and quick to draw."""
    strokes = [np.concatenate(curves[start::_STROKES]) for start in range(_STROKES)]
    return curves_figure(plane, [curve_trace(plane, stroke, INK, 1, opacity=0.3) for stroke in strokes])


def frame_around(grid: Grid, C: float, value: float | None) -> list[list[float]]:
    """Return two corners of a cell-sized frame that is centred on a model, wherever that lies."""
    (xs, ys), (row, column) = cell_edges(grid), grid.nearest_cell(C, value)
    across, up = xs[column : column + 2], ys[row : row + 2] * C / grid.Cs[row]
    if value is not None and grid.spec.kernel.has_sigma:
        across = across * value / grid.values[column]
    elif value is not None:
        across = across + value - grid.values[column]
    return np.column_stack([across, up]).tolist()
