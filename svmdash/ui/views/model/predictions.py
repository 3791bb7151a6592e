"""Predictions for new rows."""

import pandas as pd

from svmdash.export.csv import csv_bytes
from svmdash.models.predict import Predictions, predict_table
from svmdash.ui.controls.chosen_model import fitted, positive_menu, probabilities_switch, show_chosen_model
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.second_file import second_file_controls
from svmdash.ui.controls.widgets import download, show_table
from svmdash.ui.prose import tables as prose
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.tuning import Tuning
from svmdash.ui.state.uploads import NEW_ROWS
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import joined, quoted, tr, trn


def predict(workspace: Workspace, scene: Scene) -> None:
    table = second_file_controls(scene, NEW_ROWS, tr("Rows to predict"), above=True)
    tuning = Tuning(workspace)
    probability = probabilities_switch(tuning, scene)
    is_ranked = probability and scene.switch("ranked", tr("Put the likeliest rows first"))
    if is_ranked:
        positive_menu(tuning, scene)
    show_chosen_model(tuning, scene)
    if table is None:
        scene.caption = tr(
            "Upload a file with this table's columns, and get it back with a prediction on every row."
        )
        explain(scene, prose.PREDICTIONS)
        return
    data = tuning.data
    results = workspace.results_with(workspace.second_files[NEW_ROWS])
    model = fitted(tuning, scene, data, probability)
    found = results.background(tr("Predicting"), predict_table, model, data, table)
    if is_ranked:
        found = found.ranked_by(tuning.decision.positive)

    done = trn(
        "Predicted **{count:,} row** of {file}, with the model fitted on all {rows:,} rows.",
        "Predicted **{count:,} rows** of {file}, with the model fitted on all {rows:,} rows.",
        len(found.table),
        file=quoted(table.name),
        rows=len(data),
    )
    if len(data.classes) == 2:
        meaning = tr("The score is z: above 0 is the side of {name}.", name=quoted(data.classes[1]))
    else:
        meaning = tr("The score is the predicted class's lead over the next best class.")
    if is_ranked:
        label = quoted(tuning.decision.positive_class(data))
        meaning = tr("The rows with the highest probability of {label} come first.", label=label)
    elif probability:
        meaning = tr("Each row has the probability of each class.")
    scene.caption = joined([done, meaning])
    scene.notes.append(tr("To see the reasons for one of these rows, open “What matters, and why”."))
    scene.notes += found.notes
    scene.above.append(lambda: show_table(_answers_first(found)))
    scene.above.append(
        lambda: download(
            tr("Download the predictions"), "predictions.csv", lambda: csv_bytes(found.table), type="primary"
        )
    )
    explain(scene, prose.PREDICTIONS)


def _answers_first(found: Predictions) -> pd.DataFrame:
    first = [found.identifier, *found.added] if found.identifier else list(found.added)
    return found.table.head(100)[[*first, *(name for name in found.table if name not in first)]]
