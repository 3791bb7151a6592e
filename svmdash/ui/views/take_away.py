"""Predictions for new rows, and the zip."""

from dataclasses import replace
from functools import partial
from typing import Any

from svmdash.data.dataset import Kind
from svmdash.data.wording import counted, quoted
from svmdash.errors import InputError
from svmdash.export.bundle import bundle
from svmdash.export.csv import csv_bytes
from svmdash.export.settings import SavedSettings, read_settings
from svmdash.studies.predict import predict_table
from svmdash.ui.scene import Scene, bold
from svmdash.ui.settings import UPLOAD, read_setting
from svmdash.ui.uploads import uploader
from svmdash.ui.views import tuning
from svmdash.ui.views.model import Choice, chosen_model, fitted
from svmdash.ui.views.second_file import second_file_uploader
from svmdash.ui.visit import Visit
from svmdash.ui.widgets import download, show_table

_SLOT = "new-rows"
_TUNING = ("folds", "size", "C_range", "sigma_range")


def predict(visit: Visit, scene: Scene) -> None:
    scene.above.append(lambda: second_file_uploader(visit, _SLOT, "Rows to predict"))
    choice, data = chosen_model(visit, scene), tuning.all_rows(visit)
    if (file := visit.files.get(_SLOT)) is None:
        scene.caption = (
            "Upload a file with this table's columns, in any order, and take it back with a prediction and a "
            "score on every row. Extra columns, blanks and unseen categories are fine."
        )
        return
    work = partial(predict_table, fitted(visit, scene, data, choice), data, file.table)
    found = visit.need(("predictions", data.digest, choice.key, file.id), "Predicting", work, private=True)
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


def _saved(visit: Visit, choice: Choice) -> SavedSettings:
    tuned = {"metric": choice.grid.metric} | {name: getattr(visit.settings, name) for name in _TUNING}
    table: dict[str, Any] = {}
    if visit.source == UPLOAD and visit.upload and not visit.settings.points:
        table = visit.upload.building | {"label": visit.upload.label}
    return SavedSettings(
        choice.settings, *({k: v for k, v in part.items() if v is not None} for part in (tuned, table))
    )


def _restore(visit: Visit, _: str, content: bytes) -> None:
    try:
        saved = read_settings(content)
        written = saved.model | saved.tuning | {"weights": saved.model.get("class_weight", "auto") or "none"}
        texts = {
            name: "_".join(map(str, each)) if isinstance(each, list) else str(each)
            for name, each in written.items()
        }
        changes = {
            name: read_setting(name, text)
            for name, text in texts.items()
            if name not in ("class_weight", "text")
        }
    except InputError as error:
        visit.notices.append(str(error))
        return
    notice = "Restored the settings."
    if saved.table and visit.upload:
        draft = replace(visit.upload, building={}).rebuilt(**saved.table)
        if draft.problem is None:
            visit.adopt(draft)
        else:
            notice += (
                f" Their choices about columns do not fit this table, and were left out. {draft.problem}"
            )
    elif saved.table:
        notice += " Upload their table, then the settings again, to restore the label and columns too."
    texts_here = visit.data.columns_of(Kind.TEXT)
    text = texts_here.index(saved.model["text"]) if saved.model.get("text") in texts_here else None
    visit.update(**{"C_range": None, "sigma_range": None} | changes, text=text)
    visit.notices.append(notice)


def export(visit: Visit, scene: Scene) -> None:
    scene.below.append(
        lambda: uploader(
            "Restore saved settings",
            "settings-file",
            partial(_restore, visit),
            help="The settings.json from a zip.",
        )
    )
    choice, data = chosen_model(visit, scene), tuning.all_rows(visit)
    saved = _saved(visit, choice)
    scene.caption = (
        f"One zip, with the model {bold(f'refitted on all {len(data):,} rows')}. Any test score that you saw "
        "came from the same settings fitted on the training part."
    )
    scene.formulas = [
        f"{bold('model.py')}\u2003rebuilds the model with pandas and scikit-learn alone",
        f"{bold('model.skops')}\u2003the fitted model, for this version of scikit-learn",
        f"{bold('table.csv')}\u2003the cleaned table",
        f"{bold('settings.json')}\u2003restores these settings here",
    ]
    packed = visit.need(("zip", data.digest, repr(saved)), "Packing", partial(bundle, data, saved))
    scene.below.insert(
        0, lambda: download("Download the zip", "svmdash-model.zip", lambda: packed, type="primary")
    )
