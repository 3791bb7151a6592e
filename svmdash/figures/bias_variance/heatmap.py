"""A sweep's heatmaps, and the search's candidates."""

from typing import Any

import numpy as np
import pandas as pd

from svmdash.figures.ranking import bars_figure, ranking_figure
from svmdash.figures.theme import PURPLES, SOFT_INK, Figure, Trace, axis, dots, figure, line, log_axis, named
from svmdash.tuning.grid import TRAINING, VALIDATION, Cell, Grid
from svmdash.tuning.metrics import METRICS
from svmdash.tuning.tune import candidate_title
from svmdash.wording import tr

_MAX_WEIGHTS = 12


def _edges(centres: np.ndarray) -> np.ndarray:
    steps = np.diff(centres) if len(centres) > 1 else np.ones(1)
    upper_edges = centres + np.append(steps, steps[-1])[: len(centres)] / 2
    return np.append(centres[0] - steps[0] / 2, upper_edges)


def cell_edges(grid: Grid) -> tuple[np.ndarray, np.ndarray]:
    """Return the edges of the cells along the kernel's own setting, and along C."""
    along_C = np.exp(_edges(np.log(grid.Cs)))
    if grid.spec.kernel.has_sigma:
        return np.exp(_edges(np.log(grid.values))), along_C
    return _edges(np.nan_to_num(grid.values)), along_C


def frame_around(grid: Grid, C: float, value: float | None) -> list[list[float]]:
    """Return two corners of a cell-sized frame that is centred on a model, wherever that lies."""
    xs, ys = cell_edges(grid)
    row, column = grid.nearest_cell(C, value)
    across = xs[column : column + 2]
    up = ys[row : row + 2] * C / grid.Cs[row]
    if value is not None and grid.spec.kernel.has_sigma:
        across = across * value / grid.values[column]
    elif value is not None:
        across = across + value - grid.values[column]
    return np.column_stack([across, up]).tolist()


def value_axis(grid: Grid, as_gamma: bool = False, **options: Any) -> dict[str, Any]:
    """Return the axis of the kernel's own setting. With `as_gamma`, its ticks name γ in place of σ."""
    kernel = grid.spec.kernel
    if kernel.axis is None:
        return axis(visible=False, **options)
    if not kernel.has_sigma:
        return axis(kernel.axis.symbol, tickvals=grid.values.tolist(), **options)
    if not as_gamma:
        return log_axis("σ", grid.values, **options)
    gammas = log_axis("γ", kernel.gamma(grid.values), **options)
    places = kernel.sigma(np.array(gammas["tickvals"])).tolist()
    return gammas | {
        "tickvals": places,
        "labels": {"factor": kernel.gamma(1), "power": -kernel.distance_power},
    }


def _outline(cells: np.ndarray, xs: np.ndarray, ys: np.ndarray) -> tuple[list[Any], list[Any]]:
    padded = np.pad(cells, 1)
    x = []
    y = []
    for row, column in np.argwhere(np.diff(padded, axis=1)[1:-1]):
        x += [xs[column], xs[column], None]
        y += [ys[row], ys[row + 1], None]
    for row, column in np.argwhere(np.diff(padded, axis=0)[:, 1:-1]):
        x += [xs[column], xs[column + 1], None]
        y += [ys[row], ys[row], None]
    return x, y


def _hover(grid: Grid, part: int, cell: Cell) -> str:
    kernel, value = grid.spec.kernel, grid.values[cell[1]]
    C = f"C = {grid.Cs[cell[0]]:g}"
    score = f"<b>{grid.means[part][cell]:.3f}</b> ± {grid.spreads[part][cell]:.3f}"
    if kernel.has_sigma:
        return f"{C}, σ = {value:.4g}, γ = {kernel.gamma(value):.3g}<br>{score}"
    return tr("{cell}<br>{score}", cell=grid.name_of(cell), score=score)


def _cells_figure(
    grid: Grid, scores: np.ndarray, span: tuple[float, float], traces: list[Trace], as_gamma: bool
) -> Figure:
    """The first trace gives the cells their look. Cells still to come are blank."""
    xs, ys = cell_edges(grid)
    ticks = np.linspace(*span, 5).tolist()
    labels = [f"{tick:.2f}" for tick in ticks]
    if (scores < span[0]).any():
        labels[0] = "≤" + labels[0]
    cells = {
        "type": "heatmap",
        "x": xs.tolist(),
        "y": ys.tolist(),
        "z": [[None if np.isnan(score) else score for score in row] for row in scores.tolist()],
        "zmin": span[0],
        "zmax": span[1],
        "colorbar": {
            "thickness": 9,
            "outlinewidth": 0,
            "xpad": 4,
            "ypad": 0,
            "tickvals": ticks,
            "ticktext": labels,
            "tickfont": {"size": 11, "color": SOFT_INK},
        },
        "hoverongaps": False,
    }
    x_range = np.log10(xs[[0, -1]]) if grid.spec.kernel.has_sigma else xs[[0, -1]]
    xaxis = value_axis(grid, as_gamma, range=x_range.tolist(), showgrid=False)
    yaxis = log_axis("C", grid.Cs, range=np.log10(ys[[0, -1]]).tolist(), showgrid=False)
    return figure([cells | traces[0], *traces[1:]], xaxis, yaxis, showlegend=True)


def heatmap_figure(
    grid: Grid,
    part: int,
    choose: bool = True,
    span: tuple[float, float] | None = None,
    as_gamma: bool = False,
) -> Figure:
    """Return the scores of one part. With `choose`, the best cell and those tied with the top are marked."""
    finished = grid.finished.to_numpy()
    centres = np.nan_to_num(grid.values)
    hovers = [
        [_hover(grid, part, (row, column)) for column in range(len(centres))] for row in range(len(grid.Cs))
    ]
    traces: list[Trace] = [
        {"colorscale": "Viridis", "text": hovers, "hovertemplate": "%{text}<extra></extra>"}
    ]
    if not finished.all():
        rows, columns = np.nonzero(~finished)
        cross = {"symbol": "x", "color": "white", "size": 9, "line": {"color": "black", "width": 1}}
        traces.append(dots(centres[columns], grid.Cs[rows], cross, **named(tr("unfinished"))))
    if grid.rough_rows and grid.provisional.any():
        rows, columns = np.nonzero(grid.provisional)
        dot = {"color": "white", "size": 5, "line": {"color": "black", "width": 0.6}}
        traces.append(dots(centres[columns], grid.Cs[rows], dot, **named(tr("first estimate"))))
    if choose and grid.has_best:
        row, column = grid.best_cell
        star = {"symbol": "star", "color": "white", "size": 15, "line": {"color": "black", "width": 1.2}}
        traces.append(dots([float(centres[column])], [float(grid.Cs[row])], star, **named(tr("best"))))
        outline = _outline(grid.tied, *cell_edges(grid))
        traces.append(line(*outline, "#e0245e", 2, **named(tr("tied with the top"))))
    return _cells_figure(grid, grid.means[part], span or colour_span(grid.means[part]), traces, as_gamma)


def gap_figure(grid: Grid, as_gamma: bool = False) -> Figure:
    gaps = grid.means[TRAINING] - grid.means[VALIDATION]
    look = {"colorscale": PURPLES, "hovertemplate": "%{z:.3f}<extra></extra>"}
    return _cells_figure(grid, gaps, (0, max(float(np.nanmax(gaps)), 0.05)), [look], as_gamma)


def colour_span(scores: np.ndarray) -> tuple[float, float]:
    """Return a span that starts above the worst scores, so that the good cells get most of the colours."""
    known = scores[~np.isnan(scores)]
    high = float(known.max(initial=0)) or 1.0
    low = float(np.quantile(known, 0.2)) if len(known) else 0.0
    return float(np.clip(low, high - 0.25, high - 0.05)), high


def candidates_figure(trials: list[Grid], shown: int) -> Figure:
    """Return each candidate's best score and its standard error. The one at `shown` stands out."""
    scores = [trial.best_score for trial in trials]
    errors = [trial.standard_error(trial.best_cell) for trial in trials]
    names = [candidate_title(trial.spec) for trial in trials]
    return ranking_figure(
        names, scores, errors, shown, tr("validation {metric}", metric=METRICS[trials[0].metric])
    )


def weights_figure(weights: pd.Series) -> Figure:
    return bars_figure(weights.iloc[:_MAX_WEIGHTS], tr("weight (1 is average)"))
