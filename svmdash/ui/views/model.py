"""Which model, and the one that the other views of the page work with."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.figures.model import race_figure, regime_figure
from svmdash.studies.advice import advise
from svmdash.studies.fit import fit
from svmdash.studies.grid import VALIDATION, Grid
from svmdash.studies.race import race
from svmdash.ui.scene import Scene, bold
from svmdash.ui.views import tuning
from svmdash.ui.visit import Visit


def which(visit: Visit, scene: Scene) -> None:
    tuning.kernel_controls(visit, scene)
    data, train = visit.data, tuning.parts(visit, scene)[0]
    advice = visit.cached(("advice", data.digest), lambda: advise(data))
    scene.chart(
        "regimes", regime_figure(advice), "The rule's three regimes, and this table.", "The rule of thumb", 6
    )
    scene.readouts = {"m, rows": f"{advice.rows:,}", "n, features": f"{advice.features:,}"}
    scene.caption = advice.text
    scene.notes.append(
        "A neural network does well in all three regimes, but may train slowly. The Wide and Long samples "
        "show the other two."
    )
    grid, key = tuning.grid_of(visit, train)
    entries = visit.need((key, grid.metric, "race"), "Racing", partial(race, train, grid))
    scene.chart(
        "race",
        race_figure(entries, grid.metric),
        "Each model's score, spread and seconds.",
        "The race, on the same folds",
        6,
    )
    first, close = entries[0], entries[0].spread / len(grid.folds) ** 0.5
    level = [entry.name for entry in entries[1:] if entry.score >= first.score - close]
    rivals = f"; within a standard error of it: {', '.join(level)}" if level else ""
    scene.caption += f" In the race, {bold(first.name)} leads with {first.score:.3f}{rivals}."
    scene.notes += grid.notes


@dataclass(frozen=True, eq=False)
class Choice:
    train: Dataset
    test: Dataset
    grid: Grid
    settings: dict[str, Any]

    @property
    def key(self) -> tuple[Any, ...]:
        return tuple(sorted(self.settings.items()))


def chosen_model(visit: Visit, scene: Scene) -> Choice:
    """And its settings, in the panel."""
    train, test = tuning.parts(visit, scene)
    grid = tuning.grid_of(visit, train)[0]
    settings, axis = tuning.chosen_settings(visit, grid), grid.recipe.kernel.axis
    is_own = any(getattr(visit.settings, name) is not None for name in settings.keys() - grid.recipe.keywords)
    scene.readouts = {"Kernel": grid.recipe.kernel.title, "C": f"{settings['C']:g}"}
    scene.readouts |= {axis.symbol: f"{settings[axis.keyword]:g}"} if axis else {}
    scene.readouts |= {"Chosen by": "you" if is_own else "the sweep"}
    if is_own:
        scene.button("Use the sweep's best", lambda: visit.update(C=None, sigma=None, degree=None, k=None))
        cell, scores = tuning.selected_cell(visit, grid), grid.means[VALIDATION]
        if not grid.tied[cell]:
            scene.notes.append(
                "These settings come from your choice on another page. The nearest cell validates at "
                f"{scores[cell]:.3f}, and the sweep's best at {scores[grid.best_cell]:.3f}."
            )
    return Choice(train, test, grid, settings)


def fitted(visit: Visit, scene: Scene, data: Dataset, choice: Choice) -> Pipeline:
    activity = f"Fitting on {len(data):,} rows"
    model = visit.need(
        ("model", data.digest, choice.key), activity, lambda watch: fit(data, watch=watch, **choice.settings)
    )
    scene.notes += model.notes_
    return model
