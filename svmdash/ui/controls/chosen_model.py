"""The chosen model, as the views of the Model page show it."""

from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.tuning.grid import VALIDATION
from svmdash.ui.controls.tuning import data_notes
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.tuning import UNPICKED, Tuning
from svmdash.wording import tr


def show_chosen_model(tuning: Tuning, scene: Scene) -> None:
    if tuning.picked:
        scene.button(tr("Use the search's best"), lambda: tuning.workspace.update(**UNPICKED))
    data_notes(tuning, scene)
    chosen, kernel = tuning.chosen, tuning.kernel
    scene.readouts = {tr("Kernel"): kernel.title, "C": f"{chosen.C:g}"}
    if kernel.axis:
        scene.readouts[kernel.axis.symbol] = f"{chosen.value:g}"
    scene.readouts[tr("Chosen by")] = tr("you") if chosen.is_picked else tr("the sweep")
    if chosen.is_picked:
        grid = tuning.grid
        best = grid.means[VALIDATION][grid.best_cell]
        if chosen.score < best - grid.standard_error(grid.best_cell):
            scene.notes.append(
                tr(
                    "These settings come from your choice on another page. Their validation score is "
                    "{score:.3f}, and that of the sweep's best is {best:.3f}.",
                    score=chosen.score,
                    best=best,
                )
            )


def fitted(tuning: Tuning, scene: Scene, rows: Dataset) -> Pipeline:
    model = tuning.model(rows)
    scene.notes += model.notes_
    return model
