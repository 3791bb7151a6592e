"""The chosen model, as the views of the Model page show it."""

from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.tuning.tune import candidate_title
from svmdash.ui.controls.tuning import data_notes
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.tuning import UNPICKED, Tuning
from svmdash.wording import tr


def show_chosen_model(tuning: Tuning, scene: Scene) -> None:
    if tuning.is_picked:
        scene.button(tr("Use the search's best"), lambda: tuning.workspace.update(**UNPICKED))
    data_notes(tuning, scene)
    chosen, kernel, grid = tuning.chosen, tuning.kernel, tuning.grid
    scene.readouts = {tr("Kernel"): kernel.title, "C": f"{chosen.C:g}"}
    if kernel.axis:
        scene.readouts[kernel.axis.symbol] = f"{chosen.value:g}"
    scene.readouts[tr("Chosen by")] = tr("you") if tuning.is_picked else tr("the search")
    scene.notes.append(
        tr("The model: {candidate}, with {cell}.", candidate=candidate_title(grid.spec), cell=chosen.name)
    )
    if (
        tuning.is_picked
        and grid.has_best
        and chosen.score < grid.best_score - grid.standard_error(grid.best_cell)
    ):
        scene.notes.append(
            tr(
                "You chose these settings on another page. Their validation score is {score:.3f}, and that "
                "of the best cell is {best:.3f}.",
                score=chosen.score,
                best=grid.best_score,
            )
        )


def fitted(tuning: Tuning, scene: Scene, rows: Dataset) -> Pipeline:
    model = tuning.model(rows)
    scene.notes += model.notes_
    return model
