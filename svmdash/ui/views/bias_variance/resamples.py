"""Bias and variance at the selected cell, measured on resamples."""

import numpy as np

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
from svmdash.ui.controls.tuning import search_controls
from svmdash.ui.stage.numbers import bold
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.tuning import Tuning
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import tr


def _noise_floor(workspace: Workspace, grid: Grid) -> float | None:
    settings = workspace.settings
    if workspace.source not in SHAPES or settings.points or settings.shuffled:
        return None
    shape = SHAPES[workspace.source]
    known = (shape.noise if settings.noise is None else settings.noise, bool(grid.spec.class_weight))
    return workspace.results.quick(resampling.noise_floor, workspace.source, *known)


def resamples(workspace: Workspace, scene: Scene) -> None:
    tuning = Tuning(workspace, experiment=True)
    search_controls(tuning, scene)
    cell_sliders(tuning, scene)
    train, grid, chosen, results = tuning.train, tuning.grid, tuning.chosen, workspace.results
    plane = workspace.plane.at_most(500)
    activity = tr("Refitting on {count} resamples", count=resampling.RESAMPLES)
    [parts] = results.background(
        activity, resampling.decompose_cells, train, grid, np.array([chosen.C]), np.array([chosen.value])
    )
    drawn = None
    if grid.spec.text is None and not tuning.is_shuffled:
        drawn = results.background(activity, resampling.resampled_boundaries, plane, chosen.grid, chosen.cell)
    about = (
        "One boundary for each resample."
        if drawn
        else "There is no boundary to draw for text or shuffled labels."
    )
    title = f"{resampling.RESAMPLES} refits at {chosen.name}"
    scene.chart("resamples", drawn and resamples_figure(*drawn), about, title, 7)
    scene.chart(
        "validation",
        heatmap_figure(grid, VALIDATION, choose=False),
        "Validation scores.",
        "Pick a cell",
        5,
        **pickable(tuning),
    )
    floor = _noise_floor(workspace, grid)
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
    activity = tr("Measuring bias and variance along each axis")
    along_C, along_value = results.background(
        activity, resampling.decompose_through, train, grid, chosen.C, chosen.value
    )
    figure = parts_figure(grid.Cs, log_axis("C", grid.Cs), along_C, chosen.C, floor)
    scene.chart("along C", figure, "Bias, variance and error along C.", "Along C", 6 if own else 12, "more")
    if own:
        figure = parts_figure(grid.values, value_axis(grid), along_value, chosen.value, floor)
        scene.chart(
            "along value",
            figure,
            f"Bias, variance and error along {own.symbol}.",
            f"Along {own.symbol}",
            6,
            "more",
        )
