"""Bias and variance at the selected cell, measured on resamples."""

from functools import partial
from typing import Any

from svmdash.data.shapes import SHAPES
from svmdash.figures.bias_variance import (
    heatmap_figure,
    parts_figure,
    resamples_figure,
    value_axis,
)
from svmdash.figures.theme import log_axis
from svmdash.studies.bias_variance import resamples as resampling
from svmdash.tuning.grid import VALIDATION, Grid
from svmdash.ui.controls.cells import cell_sliders, pickable
from svmdash.ui.stage.scene import Scene, bold
from svmdash.ui.state.session import Session


def _noise_floor(session: Session, grid: Grid) -> float | None:
    settings = session.settings
    if session.source not in SHAPES or settings.points or settings.shuffled:
        return None
    shape = SHAPES[session.source]
    known = (shape.noise if settings.noise is None else settings.noise, bool(grid.spec.class_weight))
    return session.cached(("floor", session.source, known), lambda: shape.noise_floor(*known))


def resamples(session: Session, scene: Scene) -> None:
    train, grid, key, cell = cell_sliders(session, scene)
    plane, at = session.plane.at_most(500), (grid.Cs[[cell[0]]], grid.values[[cell[1]]])
    drawable = grid.spec.text is None and not session.settings.shuffled

    def refit(progress: Any) -> tuple[resampling.BiasVariance, Any]:
        [parts] = resampling.decompose_cells(train, grid, *at, progress.step(0, 2))
        return parts, resampling.resampled_boundaries(
            plane, grid, cell, progress.step(1, 2)
        ) if drawable else None

    parts, drawn = session.need(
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
        **pickable(session, grid, cell),
    )
    floor = _noise_floor(session, grid)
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
        + f" At most {resampling.MAX_ROWS:,} rows are used."
        * (len(train) > resampling.MAX_ROWS)
    )
    scene.notes += ["The noise floor is the least error on endless rows; a sample can be luckier."] * (
        floor is not None
    )
    scene.plane_note(plane)

    own = grid.spec.kernel.axis
    work = partial(resampling.decompose_through, train, grid, cell)
    along_C, along_value = session.need(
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
