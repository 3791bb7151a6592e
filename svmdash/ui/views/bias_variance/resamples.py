"""Bias and variance of the chosen model, measured on resamples."""

import numpy as np

from svmdash.data.shapes import SHAPES
from svmdash.figures.bias_variance.heatmap import heatmap_figure, value_axis
from svmdash.figures.bias_variance.resamples import parts_figure, resamples_figure, split_error_figure
from svmdash.figures.plane import curves_figure
from svmdash.figures.theme import log_axis
from svmdash.studies.bias_variance import resamples as study
from svmdash.studies.bias_variance.boundaries import Canvas, can_be_drawn
from svmdash.studies.bias_variance.heatmap import diagnose
from svmdash.tuning.grid import VALIDATION
from svmdash.ui.controls.cells import cell_sliders, pickable
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.plane import unfinished, unfinished_on_a_curve, unfinished_picture
from svmdash.ui.controls.tuning import search_controls
from svmdash.ui.prose import bias_variance as prose
from svmdash.ui.stage.formula import worked
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.tuning import Tuning
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import joined, tr


def resamples(workspace: Workspace, scene: Scene) -> None:
    tuning = Tuning(workspace, experiment=True)
    search_controls(tuning, scene)
    cell_sliders(tuning, scene)
    train, grid, chosen, results = tuning.train, tuning.grid, tuning.chosen, workspace.results
    activity = tr("Fitting on {count} resamples", count=study.resamples_for(train))
    if everywhere := _parts_in_every_cell(tuning, activity):
        parts = everywhere[chosen.cell[0]][chosen.cell[1]]
    else:
        at = np.array([chosen.C]), np.array([chosen.value])
        [parts] = results.background(activity, study.decompose_cells, train, grid, *at)

    _fits_chart(tuning, scene, parts, activity)
    figure = results.quick(heatmap_figure, grid, VALIDATION, choose=False, as_gamma=workspace.settings.gamma)
    scene.chart(
        "validation",
        figure,
        tr("The validation score of each cell."),
        tr("Pick a cell"),
        5,
        **pickable(tuning),
    )

    if not parts.finished:
        scene.caption = unfinished(chosen.C)
        explain(scene, prose.RESAMPLES)
        return
    floor = _noise_floor(tuning)
    _words(tuning, scene, parts, floor)
    with scene.meanwhile():
        _along_the_axes(tuning, scene, floor)
    numbers = [parts.bias, parts.harmful, parts.helpful]
    error = worked(
        prose.ERROR_IN_PARTS,
        prose.ERROR_SYMBOLS,
        "{} + {} − {}",
        numbers,
        lambda a, b, c: a + b - c,
        "{:.3f}".format,
    )
    explain(scene, prose.RESAMPLES, error)


def _fits_chart(tuning: Tuning, scene: Scene, parts: study.BiasVariance, activity: str) -> None:
    train, spec, chosen = tuning.train, tuning.grid.spec, tuning.chosen
    count = study.RESAMPLES if can_be_drawn(spec) else study.resamples_for(train)
    title = tr("{count} fits at {cell}", count=count, cell=chosen.name)
    if not can_be_drawn(spec):
        figure = split_error_figure(parts) if parts.finished else None
        about = tr("The error, in its three parts.") if parts.finished else tr("The solver did not finish.")
        scene.chart("resamples", figure, about, title, 7)
        return
    canvas = tuning.results.quick(Canvas.of, train, spec)
    curves = []
    if parts.finished:
        curves = tuning.results.background(
            activity, study.resampled_boundaries, canvas, chosen.C, chosen.value
        )
    if curves:
        figure = resamples_figure(canvas.plane, curves)
    else:
        figure = curves_figure(canvas.plane, [])
        title = tr("{cell}: unfinished", cell=chosen.name)
    scene.chart("resamples", figure, tr("One boundary for each resample."), title, 7)
    if parts.finished and not curves:
        scene.notes.append(unfinished_picture())
    elif curves and len(canvas.plane) < parts.rows:
        scene.notes.append(
            tr("The boundary is fitted on a sample of {count:,} training rows.", count=len(canvas.plane))
        )


def _noise_floor(tuning: Tuning) -> float | None:
    source, settings = tuning.workspace.source, tuning.settings
    if source not in SHAPES or settings.points or tuning.is_shuffled:
        return None
    noise = SHAPES[source].noise if settings.noise is None else settings.noise
    return tuning.results.quick(study.noise_floor, source, noise, bool(tuning.grid.spec.class_weight))


def _words(tuning: Tuning, scene: Scene, parts: study.BiasVariance, floor: float | None) -> None:
    scene.readouts = {
        tr("Error"): f"{parts.error:.3f}",
        tr("Bias"): f"{parts.bias:.3f}",
        tr("Variance"): f"{parts.variance:.3f}",
    }
    sentences: list[str] = [
        tr(
            "The error is **{error:.3f}**, and the bias is **{bias:.3f}**. The variance of "
            "**{variance:.3f}** adds {harmful:.3f} to the error where the most common prediction is right, "
            "and takes off {helpful:.3f} where it is wrong.",
            **vars(parts),
        )
    ]
    found = diagnose(tuning.grid, tuning.chosen.cell, learned=True, scored=tuning.chosen.grid)
    if found.verdict == "overfits" and parts.bias > parts.error / 2:
        sentences.append(_why_overfitting_counts_as_bias(parts))
    scene.caption = joined(sentences)
    if floor is not None:
        scene.readouts[tr("Noise floor")] = f"{floor:.3f}"
        scene.notes.append(
            tr(
                "The noise floor is the lowest error on unlimited rows. A small sample can be below it by "
                "luck."
            )
        )
    if parts.rows < len(tuning.train):
        scene.notes.append(tr("This is measured on a sample of {count:,} training rows.", count=parts.rows))


def _why_overfitting_counts_as_bias(parts: study.BiasVariance) -> str:
    if parts.variance < parts.bias / 4:
        return tr(
            "This model overfits, yet most of its error counts as bias: the fits agree with each other "
            "about new rows, and are wrong together."
        )
    return tr(
        "This model overfits, yet most of its error counts as bias: every row that most of the fits get "
        "wrong is counted there, even if the cause is noise."
    )


def _parts_in_every_cell(tuning: Tuning, activity: str) -> list[list[study.BiasVariance]] | None:
    """Return a small table's parts all at once, so that the curves follow a drag and do not vanish."""
    if tuning.chosen.grid is tuning.grid and study.is_quick_in_every_cell(tuning.train, tuning.grid):
        return tuning.results.background(activity, study.decompose_grid, tuning.train, tuning.grid)
    return None


def _parts_along_the_axes(tuning: Tuning) -> tuple[list[study.BiasVariance], list[study.BiasVariance]]:
    chosen = tuning.chosen
    activity = tr("Measuring bias and variance along each axis")
    if everywhere := _parts_in_every_cell(tuning, activity):
        row, column = chosen.cell
        return [each[column] for each in everywhere], everywhere[row]
    return tuning.results.background(
        activity, study.decompose_through, tuning.train, tuning.grid, chosen.C, chosen.value
    )


def _along_the_axes(tuning: Tuning, scene: Scene, floor: float | None) -> None:
    grid, chosen, own = tuning.grid, tuning.chosen, tuning.kernel.axis
    along_C, along_value = _parts_along_the_axes(tuning)
    curves = [("along C", grid.Cs, log_axis("C", grid.Cs), along_C, chosen.C)]
    if own:
        axis = value_axis(grid, tuning.settings.gamma)
        curves.append(("along value", grid.values, axis, along_value, chosen.value))
    for name, values, axis, parts, at in curves:
        symbol = axis["title"]["text"]
        solved = [position for position, each in enumerate(parts) if each.finished]
        figure = None
        about = tr("The solver did not finish.")
        if solved:
            figure = parts_figure(values[solved], axis, [parts[each] for each in solved], at, floor)
            about = tr("Bias, variance and error along {setting}.", setting=symbol)
        scene.chart(name, figure, about, tr("Along {setting}", setting=symbol), 12 // len(curves), "more")
    if not all(each.finished for each in along_C + along_value):
        scene.notes.append(unfinished_on_a_curve())
