"""The chosen model, as the views of the Model page show and fit it."""

from dataclasses import dataclass
from typing import Any

from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.models.fit import fit
from svmdash.tuning.grid import VALIDATION, Grid
from svmdash.ui.controls import tuning
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.session import Session


@dataclass(frozen=True, eq=False)
class Choice:
    train: Dataset
    test: Dataset
    grid: Grid
    settings: dict[str, Any]

    @property
    def key(self) -> tuple[Any, ...]:
        return tuple(sorted(self.settings.items()))


def chosen_model(session: Session, scene: Scene) -> Choice:
    """And its settings, in the panel."""
    train, test = tuning.parts(session, scene)
    grid = tuning.grid_of(session, train)[0]
    settings, axis = tuning.chosen_settings(session, grid), grid.spec.kernel.axis
    is_own = any(getattr(session.settings, name) is not None for name in settings.keys() - grid.spec.keywords)
    scene.readouts = {"Kernel": grid.spec.kernel.title, "C": f"{settings['C']:g}"}
    scene.readouts |= {axis.symbol: f"{settings[axis.keyword]:g}"} if axis else {}
    scene.readouts |= {"Chosen by": "you" if is_own else "the sweep"}
    if is_own:
        scene.button("Use the sweep's best", lambda: session.update(C=None, sigma=None, degree=None, k=None))
        cell, scores = tuning.selected_cell(session, grid), grid.means[VALIDATION]
        if not grid.tied[cell]:
            scene.notes.append(
                "These settings come from your choice on another page. The nearest cell validates at "
                f"{scores[cell]:.3f}, and the sweep's best at {scores[grid.best_cell]:.3f}."
            )
    return Choice(train, test, grid, settings)


def fitted(session: Session, scene: Scene, data: Dataset, choice: Choice) -> Pipeline:
    activity = f"Fitting on {len(data):,} rows"
    model = session.need(
        ("model", data.digest, choice.key),
        activity,
        lambda progress: fit(data, progress=progress, **choice.settings),
    )
    scene.notes += model.notes_
    return model
