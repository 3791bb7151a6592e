"""A score to publish: nested cross-validation of the whole search."""

from svmdash.export.csv import csv_bytes
from svmdash.figures.model.evaluation import evaluation_figure
from svmdash.models.evaluate import evaluate
from svmdash.tuning.metrics import METRICS
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.tuning import search_controls
from svmdash.ui.controls.widgets import download
from svmdash.ui.prose import choosing as prose
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.results import key_of
from svmdash.ui.state.tuning import Tuning
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import joined, tr


def evaluation(workspace: Workspace, scene: Scene) -> None:
    tuning = Tuning(workspace)
    search_controls(tuning, scene)
    data = workspace.data
    keywords = tuning.shared_keywords | {"cv": workspace.settings.folds, "metric": tuning.metric}
    if not tuning.searches:
        keywords |= tuning.grid_keywords
    # It is up to fifteen whole searches, so it waits to be asked for.
    request = key_of((data, keywords))
    is_asked = workspace.asked_evaluation == request

    def ask() -> None:
        workspace.asked_evaluation = request

    scene.button(tr("Estimate the score"), ask, not is_asked, primary=True)
    if not is_asked:
        scene.caption = tr(
            "One test part can be lucky or unlucky. This repeats the whole search on several splits of the "
            "table, and gives the mean score with an interval."
        )
        scene.chart("folds", None, tr("Press “Estimate the score” to begin."), size="short")
        explain(scene, prose.EVALUATION)
        return
    found = workspace.results.background(tr("Repeating the search"), evaluate, data, **keywords)

    about = tr("The score on each outer fold, with the mean and its interval.")
    scene.chart("folds", evaluation_figure(found), about, tr("Nested cross-validation of the whole search"))
    scene.readouts = {
        tr("Score"): f"{found.score:.3f}",
        tr("95% interval"): tr("{low:.3f} to {high:.3f}", low=found.low, high=found.high),
        tr("Guessing"): f"{found.baseline:.3f}",
        tr("Outer folds"): f"{len(found.scores)}",
    }
    sentences = [
        tr(
            "On new rows, expect this search to reach **{score:.3f}** in {metric}, with a 95% interval from "
            "{low:.3f} to {high:.3f}. Guessing gives {baseline:.3f}.",
            metric=METRICS[found.metric],
            score=found.score,
            low=found.low,
            high=found.high,
            baseline=found.baseline,
        )
    ]
    if found.low <= found.baseline:
        sentences.append(
            tr("**The interval includes guessing, so this does not show that anything was learned.**")
        )
    scene.caption = joined(sentences)
    scene.notes.append(
        tr(
            "All {rows:,} rows are used, the test part too. Report this score, and do not change the model "
            "because of it.",
            rows=len(data),
        )
    )
    if tuning.is_picked:
        scene.notes.append(
            tr("This scores the search, which chooses its own cell, and not the cell that you picked.")
        )
    scene.below.append(
        lambda: download(
            tr("Download each fold's model and score"),
            "nested-cross-validation.csv",
            lambda: csv_bytes(found.choices),
        )
    )
    explain(scene, prose.EVALUATION)
