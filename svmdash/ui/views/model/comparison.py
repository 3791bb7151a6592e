"""Which kind of model suits this table, and which of the visitor's own runs?"""

import pandas as pd

from svmdash.figures.model.comparison import comparison_figure, regime_figure
from svmdash.figures.ranking import ranking_figure
from svmdash.studies.model.advice import advise
from svmdash.studies.model.comparison import compare_models, verdict_on
from svmdash.tuning.metrics import METRICS
from svmdash.ui.controls.chosen_model import show_chosen_model
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.widgets import show_table
from svmdash.ui.prose import choosing as prose
from svmdash.ui.stage.parts import ChartSize, Gesture
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.run import Run
from svmdash.ui.state.runs import current_run, go_back, runs_of
from svmdash.ui.state.tuning import Tuning
from svmdash.ui.state.workspace import Workspace
from svmdash.ui.translating import shown, st
from svmdash.wording import joined, tr


def which(workspace: Workspace, scene: Scene) -> None:
    tuning = Tuning(workspace)
    show_chosen_model(tuning, scene)
    chosen = tuning.chosen
    runs = runs_of(workspace)
    if len(runs) > 1:
        _run_controls(workspace, scene, runs)
    entries = workspace.results.background(
        tr("Comparing models"), compare_models, tuning.train, chosen.grid, cell=chosen.cell
    )
    # The rule of thumb is a lesson. For a visitor's own table, only what was measured is shown.
    is_lesson = workspace.upload is None
    scene.chart(
        "comparison",
        comparison_figure(entries, tuning.metric),
        tr("The validation score of each kind of model, with its standard error."),
        tr("Each kind of model, on the same folds"),
        6 if is_lesson or len(runs) > 1 else 12,
    )
    scene.caption = prose.verdict(verdict_on(entries, chosen.grid))
    if is_lesson:
        _rule_of_thumb(workspace, scene)
    if len(runs) > 1:
        _runs_chart(tuning, scene, runs, "more" if is_lesson else "main")
    scene.notes += tuning.grid.notes
    explain(scene, prose.COMPARISON_LESSON if is_lesson else prose.COMPARISON)


def _rule_of_thumb(workspace: Workspace, scene: Scene) -> None:
    advice = workspace.results.quick(advise, workspace.data)
    about = tr("Which model the rule of thumb advises for each size of table.")
    scene.chart("regimes", regime_figure(advice), about, tr("The rule of thumb"), 6)
    scene.readouts[tr("m, rows")] = f"{advice.rows:,}"
    scene.readouts[tr("n, features")] = f"{advice.features:,}"
    scene.caption = joined([scene.caption, prose.ADVICE[advice.regime]])


def _name_of(run: Run) -> str:
    return tr("{number}. {cell} · {model}", number=run.number, cell=run.cell, model=run.model)


def _run_controls(workspace: Workspace, scene: Scene, runs: list[Run]) -> None:
    by_number = {str(run.number): run for run in runs}
    options = {number: _name_of(run) for number, run in by_number.items()}
    current = str(current_run(workspace).number)
    scene.choice(
        "run", tr("Run"), options, current, lambda text: go_back(scene.session, by_number[text]), True
    )

    def table() -> None:
        st.subheader(tr("Your runs on this table"), anchor=False)
        show_table(pd.DataFrame([dict(shown(list(_row_of(run).items()))) for run in runs]))

    scene.below.append(table)


def _row_of(run: Run) -> dict[str, object]:
    return {
        tr("run"): run.number,
        tr("model"): run.model,
        tr("settings"): run.cell,
        **{METRICS[metric]: round(score, 3) for metric, (score, _) in run.scores.items()},
        tr("class weights"): run.has_class_weights,
        tr("label"): run.label,
        tr("columns"): run.columns,
        tr("training rows"): run.rows,
    }


def _runs_chart(tuning: Tuning, scene: Scene, runs: list[Run], size: ChartSize) -> None:
    current, metric = current_run(tuning.workspace), tuning.metric
    shown = [run for run in runs if run.label == current.label and metric in run.scores]

    def pick(gesture: Gesture) -> None:
        if gesture.kind == "tap" and 0 <= (place := round(0.2 - gesture.y)) < len(shown):
            go_back(scene.session, shown[place])

    scores, errors = zip(*(run.scores[metric] for run in shown), strict=True)
    title = tr("validation {metric}", metric=METRICS[metric])
    figure = ranking_figure([_name_of(run) for run in shown], scores, errors, shown.index(current), title)
    about = tr("The validation score of each model that you have tried. Click one to go back to it.")
    scene.chart("runs", figure, about, tr("Your runs"), 6 if size == "main" else 12, size, on=pick)
