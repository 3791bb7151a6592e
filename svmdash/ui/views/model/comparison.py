"""Which kind of model suits this table?"""

from functools import partial

from svmdash.figures.model import comparison_figure, regime_figure
from svmdash.studies.model.advice import advise
from svmdash.studies.model.comparison import compare_models
from svmdash.ui.controls import tuning
from svmdash.ui.stage.scene import Scene, bold
from svmdash.ui.state.session import Session


def which(session: Session, scene: Scene) -> None:
    tuning.kernel_controls(session, scene)
    data, train = session.data, tuning.parts(session, scene)[0]
    advice = session.cached(("advice", data.digest), lambda: advise(data))
    scene.chart(
        "regimes", regime_figure(advice), "The rule's three regimes, and this table.", "The rule of thumb", 6
    )
    scene.readouts = {"m, rows": f"{advice.rows:,}", "n, features": f"{advice.features:,}"}
    scene.caption = advice.text
    scene.notes.append(
        "A neural network does well in all three regimes, but may train slowly. The Wide and Long samples "
        "show the other two."
    )
    grid, key = tuning.grid_of(session, train)
    entries = session.need((key, grid.metric, "race"), "Racing", partial(compare_models, train, grid))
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
