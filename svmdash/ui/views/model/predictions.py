"""Predictions for new rows."""

from functools import partial

from svmdash.export.csv import csv_bytes
from svmdash.models.predict import predict_table
from svmdash.ui.controls import tuning
from svmdash.ui.controls.chosen_model import chosen_model, fitted
from svmdash.ui.controls.second_file import second_file_uploader
from svmdash.ui.controls.widgets import download, show_table
from svmdash.ui.stage.scene import Scene, bold
from svmdash.ui.state.session import Session
from svmdash.wording import counted, quoted

_SLOT = "new-rows"


def predict(session: Session, scene: Scene) -> None:
    scene.above.append(lambda: second_file_uploader(session, _SLOT, "Rows to predict"))
    choice, data = chosen_model(session, scene), tuning.all_rows(session)
    if (file := session.files.get(_SLOT)) is None:
        scene.caption = (
            "Upload a file with this table's columns, in any order, and take it back with a prediction and a "
            "score on every row. Extra columns, blanks and unseen categories are fine."
        )
        return
    work = partial(predict_table, fitted(session, scene, data, choice), data, file.table)
    found = session.need(("predictions", data.digest, choice.key, file.id), "Predicting", work, private=True)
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
