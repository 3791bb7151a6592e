"""Which kind of model suits this table?"""

from svmdash.figures.model import comparison_figure, regime_figure
from svmdash.studies.model.advice import advise
from svmdash.studies.model.comparison import compare_models
from svmdash.ui.controls.tuning import search_controls
from svmdash.ui.stage.numbers import bold
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.tuning import Tuning
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import tr


def which(workspace: Workspace, scene: Scene) -> None:
    tuning = Tuning(workspace)
    search_controls(tuning, scene)
    advice = workspace.results.quick(advise, tuning.data)
    scene.chart(
        "regimes", regime_figure(advice), "The rule's three regimes, and this table.", "The rule of thumb", 6
    )
    scene.readouts = {"m, rows": f"{advice.rows:,}", "n, features": f"{advice.features:,}"}
    scene.caption = advice.text
    scene.notes.append(
        "A neural network does well in all three regimes, but may train slowly. The Wide and Long samples "
        "show the other two."
    )
    grid = tuning.grid
    entries = workspace.results.background(tr("Comparing models"), compare_models, tuning.train, grid)
    scene.chart(
        "race",
        comparison_figure(entries, grid.metric),
        "Each model's score, spread and seconds.",
        "The race, on the same folds",
        6,
    )
    first, close = entries[0], entries[0].spread / len(grid.folds) ** 0.5
    level = [entry.name for entry in entries[1:] if entry.score >= first.score - close]
    baselines = f"; within a standard error of it: {', '.join(level)}" if level else ""
    scene.caption += f" In the race, {bold(first.name)} leads with {first.score:.3f}{baselines}."
    scene.notes += grid.notes
