"""Curves and resamples through the selected cell."""

from functools import partial
from typing import Any

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.data.shapes import SHAPES
from svmdash.figures.grid import heatmap_figure, parts_figure, resamples_figure, score_figure, value_axis
from svmdash.figures.theme import axis, log_axis
from svmdash.studies import resampling
from svmdash.studies.grid import VALIDATION, Cell, Grid
from svmdash.studies.learning import learning_curve
from svmdash.ui.scene import Scene, bold
from svmdash.ui.views import tuning
from svmdash.ui.views.heatmap import pickable
from svmdash.ui.visit import Visit


def _selected(visit: Visit, scene: Scene) -> tuple[Dataset, Grid, Any, Cell]:
    """With sliders that step from cell to cell."""
    tuning.kernel_controls(visit, scene)
    train = tuning.parts(visit, scene)[0]
    grid, key = tuning.grid_of(visit, train)
    cell, own = tuning.selected_cell(visit, grid), grid.recipe.kernel.axis
    scene.slider("C", "C", (grid.Cs.min(), grid.Cs.max()), grid.Cs[cell[0]].item())
    if own:
        span, whole = (grid.values.min().item(), grid.values.max().item()), own.whole_numbers is not None
        scene.slider(
            own.keyword, own.symbol, span, grid.values[cell[1]].item(), 1 if whole else None, whole=whole
        )
    scene.notes += grid.notes
    return train, grid, key, cell


def curves(visit: Visit, scene: Scene) -> None:
    train, grid, key, (row, column) = _selected(visit, scene)
    own = grid.recipe.kernel.axis
    along_C = score_figure(
        grid.Cs,
        log_axis("C", grid.Cs),
        grid.means[:, :, column],
        grid.spreads[:, :, column],
        grid.metric,
        grid.Cs[row],
    )
    scene.chart("along C", along_C, "Scores along C.", "Along C", 6 if own else 12, "tile")
    if own:
        figure = score_figure(
            grid.values,
            value_axis(grid),
            grid.means[:, row],
            grid.spreads[:, row],
            grid.metric,
            grid.values[column],
        )
        scene.chart("along value", figure, f"Scores along {own.symbol}.", f"Along {own.symbol}", 6, "tile")
    training, validation = grid.means[:, row, column]
    scene.readouts = {"Validation": f"{validation:.3f}", "Training": f"{training:.3f}"}
    work = partial(learning_curve, train, grid, (row, column))
    curve = visit.need((key, row, column, "learning"), "Fitting on fewer rows", work)
    scores = curve.scores(grid.metric)
    figure = score_figure(
        curve.rows, axis("training rows"), np.nanmean(scores, -1), np.nanstd(scores, -1, ddof=1), grid.metric
    )
    scene.chart(
        "learning", figure, "Scores by the number of training rows.", "Would more rows help?", size="tile"
    )
    verdict, facts = curve.verdict(grid.metric).split(":")
    scene.caption = f"{bold(verdict)}:{facts} Bands show the spread over folds."


def _noise_floor(visit: Visit, grid: Grid) -> float | None:
    settings = visit.settings
    if visit.source not in SHAPES or settings.points or settings.shuffled:
        return None
    shape = SHAPES[visit.source]
    known = (shape.noise if settings.noise is None else settings.noise, bool(grid.recipe.class_weight))
    return visit.cached(("floor", visit.source, known), lambda: shape.noise_floor(*known))


def resamples(visit: Visit, scene: Scene) -> None:
    train, grid, key, cell = _selected(visit, scene)
    plane, at = visit.plane.at_most(500), (grid.Cs[[cell[0]]], grid.values[[cell[1]]])
    drawable = grid.recipe.text is None and not visit.settings.shuffled

    def refit(watch: Any) -> tuple[resampling.Parts, Any]:
        [parts] = resampling.decompose_cells(train, grid, *at, watch.step(0, 2))
        return parts, resampling.resampled_boundaries(
            plane, grid, cell, watch.step(1, 2)
        ) if drawable else None

    parts, drawn = visit.need(
        (key, cell, plane.digest, "resamples"), f"Refitting on {resampling.RESAMPLES} resamples", refit
    )
    about = (
        "One boundary for each resample."
        if drawn
        else "There is no boundary to draw for text or shuffled labels."
    )
    title = f"{resampling.RESAMPLES} refits at {grid.name_of(cell)}"
    scene.chart("resamples", drawn and resamples_figure(*drawn), about, title, 7)
    scene.chart(
        "validation",
        heatmap_figure(grid, VALIDATION, choose=False),
        "Validation scores.",
        "Pick a cell",
        5,
        **pickable(visit, grid, cell),
    )
    floor = _noise_floor(visit, grid)
    scene.readouts = {
        "Error": f"{parts.error:.3f}",
        "Bias": f"{parts.bias:.3f}",
        "Variance": f"{parts.variance:.3f}",
    }
    scene.readouts |= {} if floor is None else {"Noise floor": f"{floor:.3f}"}
    scene.caption = (
        f"Error {bold(f'{parts.error:.3f}')} = bias {bold(f'{parts.bias:.3f}')} + {parts.harmful:.3f} where "
        f"refits stray from a right answer − {parts.helpful:.3f} where they stray from a wrong one. Where "
        "the boundaries fan out, that is variance."
    )
    scene.notes.append(
        "Bias is the share of rows whose commonest prediction is wrong, noise included; variance is how "
        "often a refit disagrees with it. Rows are resampled within each class, and judged only by refits "
        "that left them out."
        + f" At most {resampling.MOST_ROWS:,} rows are used."
        * (len(train) > resampling.MOST_ROWS)
    )
    scene.notes += ["The noise floor is the least error on endless rows; a sample can be luckier."] * (
        floor is not None
    )
    scene.plane_note(plane)

    own = grid.recipe.kernel.axis
    work = partial(resampling.decompose_through, train, grid, cell)
    along_C, along_value = visit.need(
        (key, cell, "decomposition"), "Measuring bias and variance along each axis", work
    )
    figure = parts_figure(grid.Cs, log_axis("C", grid.Cs), along_C, grid.Cs[cell[0]], floor)
    scene.chart("along C", figure, "Bias, variance and error along C.", "Along C", 6 if own else 12, "more")
    if own:
        figure = parts_figure(grid.values, value_axis(grid), along_value, grid.values[cell[1]], floor)
        scene.chart(
            "along value",
            figure,
            f"Bias, variance and error along {own.symbol}.",
            f"Along {own.symbol}",
            6,
            "more",
        )
