"""Predictions for new rows."""

from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.export.csv import csv_bytes
from svmdash.models.predict import Predictions, predict_table
from svmdash.runtime.progress import Progress
from svmdash.ui.controls.chosen_model import fitted, show_chosen_model
from svmdash.ui.controls.second_file import second_file_uploader
from svmdash.ui.controls.widgets import download, show_table
from svmdash.ui.stage.numbers import bold
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.tuning import Tuning
from svmdash.ui.state.uploads import SecondFile
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import counted, quoted, tr

_SLOT = "new-rows"


def predict(workspace: Workspace, scene: Scene) -> None:
    scene.above.append(lambda: second_file_uploader(scene.session, _SLOT, "Rows to predict"))
    tuning = Tuning(workspace)
    show_chosen_model(tuning, scene)
    data = tuning.data
    if (file := workspace.second_files.get(_SLOT)) is None:
        scene.caption = (
            "Upload a file with this table's columns, in any order, and take it back with a prediction and a "
            "score on every row. Extra columns, blanks and unseen categories are fine."
        )
        return
    found = workspace.results_with(file).background(
        tr("Predicting"), _predict, fitted(tuning, scene, data), data, file
    )
    meaning = (
        f"z: above 0 means {quoted(data.classes[1])}"
        if len(data.classes) == 2
        else "the predicted class's lead over its nearest rival"
    )
    scene.caption = (
        f"Predicted {bold(counted(len(found.table), 'row'))} of {quoted(file.table.name)}, with the model "
        f"fitted on all {len(data):,} rows. The score is {meaning}. It is not a probability; beyond 1, the "
        "row is clear of the margin."
    )
    scene.notes += found.notes
    scene.below.append(
        lambda: download(
            "Download the predictions", "predictions.csv", lambda: csv_bytes(found.table), type="primary"
        )
    )
    scene.below.append(lambda: show_table(found.table.iloc[:100, [-2, -1, *range(found.table.shape[1] - 2)]]))


def _predict(model: Pipeline, data: Dataset, file: SecondFile, progress: Progress) -> Predictions:
    return predict_table(model, data, file.table, progress)
