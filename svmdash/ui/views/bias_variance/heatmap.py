"""Which C and σ suit this data?"""

from functools import partial

import numpy as np

from svmdash.errors import InputError
from svmdash.export.csv import csv_bytes
from svmdash.figures.bias_variance.heatmap import (
    candidates_figure,
    gap_figure,
    heatmap_figure,
    weights_figure,
)
from svmdash.figures.confusion import confusion_figure
from svmdash.figures.plane import boundary_figure
from svmdash.figures.theme import Figure
from svmdash.studies.bias_variance import heatmap as study
from svmdash.studies.bias_variance.boundaries import Canvas, can_be_drawn
from svmdash.studies.model.weights import learned_weights
from svmdash.tuning.grid import TRAINING, VALIDATION, Grid
from svmdash.tuning.metrics import METRICS
from svmdash.tuning.tune import candidate_title
from svmdash.ui.controls.cells import is_finished, note_if_off_the_grid, pickable
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.plane import unfinished_picture
from svmdash.ui.controls.second_file import second_file_controls
from svmdash.ui.controls.tuning import search_controls
from svmdash.ui.controls.widgets import download
from svmdash.ui.prose import bias_variance as prose
from svmdash.ui.stage.formula import worked
from svmdash.ui.stage.parts import Gesture
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.jobs import Pending
from svmdash.ui.state.tuning import DEFAULT_RANGES, UNPICKED, Tuning, candidate_name
from svmdash.ui.state.uploads import VALIDATION_FILE
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import joined, listed, tr


def heatmap(workspace: Workspace, scene: Scene) -> None:
    tuning = Tuning(workspace, experiment=True)
    try:
        search_controls(tuning, scene)
    finally:
        second_file_controls(scene, VALIDATION_FILE, tr("Tune on a validation file of your own"))
    _first_grid(tuning, scene)
    winner = _search(tuning, scene)
    grid = tuning.grid
    scene.below.insert(
        0, lambda: download(tr("Download the grid"), "grid.csv", lambda: csv_bytes(grid.table()))
    )
    _range_buttons(tuning, scene)
    _charts(tuning, scene, winner)
    _words(tuning, scene, winner)
    if not is_finished(tuning):
        explain(scene, prose.HEATMAP)
        return
    scores = tuning.chosen.grid.fold_scores[VALIDATION, :, *tuning.chosen.cell]
    scores = scores[~np.isnan(scores)].tolist()
    numbers = "[" + " + ".join("{}" for _ in scores) + f"]/[{len(scores)}]"
    mean = worked(
        prose.MEAN_OVER_FOLDS,
        prose.MEAN_SYMBOLS,
        numbers,
        scores,
        lambda *each: sum(each) / len(each),
        "{:.3f}".format,
    )
    explain(scene, prose.HEATMAP, mean)


def _title(grid: Grid, part: int) -> str:
    if part == TRAINING:
        return tr("Training {metric}", metric=METRICS[grid.metric])
    return tr("Validation {metric}", metric=METRICS[grid.metric])


def _about(grid: Grid, part: int) -> str:
    return tr("{score} for each cell.", score=_title(grid, part))


def _first_grid(tuning: Tuning, scene: Scene) -> None:
    """Wait for the first grid, and show its cells as they come. So is a grid with no best cell shown."""

    def show(grid: Grid) -> None:
        for name, part in (("validation", VALIDATION), ("training", TRAINING)):
            figure = heatmap_figure(grid, part, choose=False, as_gamma=tuning.settings.gamma)
            scene.chart(name, figure, _about(grid, part), _title(grid, part), 6)

    try:
        tuning.first_grid.best_cell  # noqa: B018
    except Pending as pending:
        if pending.progress and pending.progress.peek:
            so_far = pending.progress.peek().with_metric(tuning.metric)
            show(so_far)
            if so_far.rough_rows and so_far.provisional.any():
                scene.caption = tr(
                    "The dotted cells are a first estimate from {rows:,} rows. They are replaced as the full "
                    "results arrive, the most promising first.",
                    rows=so_far.rough_rows,
                )
        raise
    except InputError:
        if "first_grid" in vars(tuning):
            show(tuning.first_grid)
        raise


def _search(tuning: Tuning, scene: Scene) -> Grid | None:
    """Return the search's winner once there is one. Until then, the first grid can be used."""
    winner = None
    if tuning.searches:
        with scene.meanwhile():
            winner = tuning.winner
        tuning.is_provisional = winner is None and tuning.settings.candidate is None
    return winner


def _range_buttons(tuning: Tuning, scene: Scene) -> None:
    workspace, grid, chosen = tuning.workspace, tuning.grid, tuning.chosen_settings
    has_sigma = tuning.kernel.has_sigma

    def set_ranges(C_range: study.Range, sigma_range: study.Range | None) -> None:
        tuning.stay_with_this_kernel()
        workspace.update(**DEFAULT_RANGES | {"C_range": C_range, "sigma_range": sigma_range})

    def zoom() -> None:
        sigma_range = study.zoomed(grid.values, chosen["sigma"]) if has_sigma else None
        set_ranges(study.zoomed(grid.Cs, chosen["C"]), sigma_range)

    def extend() -> None:
        row, column = grid.best_cell
        set_ranges(
            study.extended(grid.Cs, row, 30), study.extended(grid.values, column, 5) if has_sigma else None
        )

    scene.button(tr("Select the best"), lambda: workspace.update(**UNPICKED), enabled=tuning.is_picked)
    # Ranges that were chosen on noise must not outlast the experiment.
    scene.button(tr("Zoom in"), zoom, enabled=not tuning.is_shuffled)
    if tuning.has_own_ranges:
        scene.button(tr("Default ranges"), lambda: workspace.update(**DEFAULT_RANGES))
        if study.best_is_on_an_edge(grid):
            scene.button(tr("Extend the grid"), extend, enabled=not tuning.is_shuffled)
            scene.notes.append(tr("The best cell lies on an edge. Extend the grid to look beyond it."))


def _heatmaps(grid: Grid, as_gamma: bool) -> list[Figure]:
    training = heatmap_figure(grid, TRAINING, choose=False, as_gamma=as_gamma)
    return [training, heatmap_figure(grid, VALIDATION, as_gamma=as_gamma), gap_figure(grid, as_gamma)]


def _charts(tuning: Tuning, scene: Scene, winner: Grid | None) -> None:
    grid = tuning.grid
    training, validation, gap = tuning.results.quick(_heatmaps, grid, tuning.settings.gamma)
    options = pickable(tuning)
    scene.chart("validation", validation, _about(grid, VALIDATION), _title(grid, VALIDATION), 6, **options)
    _model_chart(tuning, scene)
    _search_charts(tuning, scene, winner)
    scene.chart("training", training, _about(grid, TRAINING), _title(grid, TRAINING), 6, "more", **options)
    about = tr("The training score minus the validation score, for each cell.")
    scene.chart("gap", gap, about, tr("Training minus validation"), 6, "more", **options)


def _model_chart(tuning: Tuning, scene: Scene) -> None:
    grid, chosen = tuning.grid, tuning.chosen
    if not can_be_drawn(grid.spec):
        figure = None
        about = tr("The solver did not finish.")
        if is_finished(tuning):
            counts = study.validation_confusion(tuning.train, chosen.grid, chosen.cell)
            figure = confusion_figure(counts, grid.classes)
            about = tr("How the chosen model classifies the rows that it was not fitted on.")
        scene.chart("boundary", figure, about, tr("Validation rows at {cell}", cell=chosen.name), 6)
        return
    canvas = tuning.results.quick(Canvas.of, tuning.train, grid.spec)
    boundary = canvas.boundary(canvas.gram(chosen.value), chosen.C)
    about = tr("The boundary of the chosen model, and the training rows that it was fitted on.")
    title = chosen.name if boundary.finished else tr("{cell}: unfinished", cell=chosen.name)
    scene.chart("boundary", boundary_figure(canvas.plane, boundary, shrink=0.85), about, title, 6)
    if not boundary.finished:
        scene.notes.append(unfinished_picture())
    elif len(canvas.plane) < len(tuning.train):
        scene.notes.append(
            tr("The boundary is fitted on a sample of {count:,} training rows.", count=len(canvas.plane))
        )


def _search_charts(tuning: Tuning, scene: Scene, winner: Grid | None) -> None:
    spec = tuning.grid.spec
    learning = spec if spec.preprocessing.learns_weights else None
    if winner is not None and len(winner.trials) > 1:
        trials = [winner if trial.spec == winner.spec else trial for trial in winner.trials]
        specs = [trial.spec for trial in trials]
        learning = learning or next((each for each in specs if each.preprocessing.learns_weights), None)
        figure = candidates_figure(trials, specs.index(spec) if spec in specs else 0)
        about = tr("The best score of each kernel and scaling. Click one to use it.")
        title = tr("Candidates, on the same folds")
        on = partial(_pick_candidate, tuning.workspace, trials)
        scene.chart("candidates", figure, about, title, 6 if learning else 12, "more", on=on)
    if learning is not None:
        with scene.meanwhile():
            weights = tuning.results.background(
                tr("Learning the weights"), learned_weights, tuning.train, learning
            )
            title = (
                tr("Learned column weights")
                if learning == spec
                else tr("Learned column weights (not in use)")
            )
            about = tr("The columns with the largest learned weights.")
            scene.chart("weights", weights_figure(weights), about, title, 6 if winner else 12, "more")


def _pick_candidate(workspace: Workspace, trials: list[Grid], gesture: Gesture) -> None:
    if gesture.kind == "tap":
        position = int(np.clip(round(0.2 - gesture.y), 0, len(trials) - 1))
        workspace.update(**UNPICKED | {"candidate": candidate_name(trials[position].spec)})


def _words(tuning: Tuning, scene: Scene, winner: Grid | None) -> None:
    grid, chosen, train = tuning.grid, tuning.chosen, tuning.train
    scored, cell = chosen.grid, chosen.cell
    found = study.diagnose(grid, cell, tuning.results.quick(study.learned_something, train, grid), scored)
    spread = f" ± {scored.spreads[VALIDATION][cell]:.3f}" if len(grid.folds) > 1 else ""
    scene.readouts = {
        tr("Validation"): f"{found.validation:.3f}{spread}",
        tr("Guessing"): f"{grid.baseline:.3f}",
        tr("Training"): f"{found.training:.3f}",
        tr("Support vectors"): f"{scored.support_share[cell]:.0%}",
        tr("Best cell"): grid.name_of(grid.best_cell),
    }
    sentences = [prose.diagnosis(found, grid)]
    missed = study.never_predicted(study.validation_confusion(train, scored, cell), grid.classes)
    if found.verdict == "unfinished":
        for label in (tr("Validation"), tr("Training"), tr("Support vectors")):
            del scene.readouts[label]
    elif missed:
        sentences.append(tr("**It never predicts {classes}.**", classes=listed(missed)))
    if winner is not None and winner.spec != tuning.first_grid.spec and grid.spec == winner.spec:
        sentences.append(
            tr(
                "The search chose this model: {candidate}. The plain one scored {score:.3f}.",
                candidate=candidate_title(grid.spec),
                score=tuning.first_grid.best_score,
            )
        )
    elif tuning.searches:
        sentences.append(tr("The model: {candidate}.", candidate=candidate_title(grid.spec)))
    scene.caption = joined(sentences)
    note_if_off_the_grid(tuning, scene)
    scene.notes += [prose.how_it_was_validated(grid, train, len(tuning.test)), *grid.notes]
