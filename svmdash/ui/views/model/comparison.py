"""Which kind of model suits this table?"""

from svmdash.figures.model.comparison import comparison_figure, regime_figure
from svmdash.studies.model.advice import advise
from svmdash.studies.model.comparison import compare_models, verdict_on
from svmdash.ui.controls.chosen_model import show_chosen_model
from svmdash.ui.controls.explaining import explain
from svmdash.ui.prose import choosing as prose
from svmdash.ui.stage.parts import ChartSize
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.tuning import Tuning
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import joined, tr


def which(workspace: Workspace, scene: Scene) -> None:
    tuning = Tuning(workspace)
    advice = workspace.results.quick(advise, workspace.data)
    shape: dict[str, str] = {tr("m, rows"): f"{advice.rows:,}", tr("n, features"): f"{advice.features:,}"}
    # The rule of thumb is a lesson. For a visitor's own table, the measurement comes first and alone.
    is_lesson = workspace.upload is None
    show_chosen_model(tuning, scene)
    chosen = tuning.chosen
    entries = workspace.results.background(
        tr("Comparing models"), compare_models, tuning.train, chosen.grid, cell=chosen.cell
    )
    about = tr("The validation score of each kind of model, with its standard error.")
    figure = comparison_figure(entries, tuning.metric)
    scene.chart(
        "comparison", figure, about, tr("Each kind of model, on the same folds"), 6 if is_lesson else 12
    )
    about = tr("Which model the rule of thumb advises for each size of table.")
    size: ChartSize = "main" if is_lesson else "more"
    scene.chart(
        "regimes", regime_figure(advice), about, tr("The rule of thumb"), 6 if is_lesson else 12, size
    )
    scene.readouts |= shape
    verdict = prose.verdict(verdict_on(entries, chosen.grid))
    scene.caption = joined([verdict, prose.ADVICE[advice.regime] if is_lesson else ""])
    scene.notes += tuning.grid.notes
    explain(scene, prose.COMPARISON)
