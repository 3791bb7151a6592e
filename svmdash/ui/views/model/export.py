"""The zip, and restoring the settings in it."""

from dataclasses import replace
from functools import partial
from typing import Any

from svmdash.data.schema import Kind
from svmdash.errors import InputError
from svmdash.export.bundle import bundle
from svmdash.export.settings import SavedSettings, read_settings
from svmdash.ui.controls.chosen_model import show_chosen_model
from svmdash.ui.controls.widgets import download, uploader
from svmdash.ui.stage.numbers import bold
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.session import Session
from svmdash.ui.state.setting_groups.table import UPLOAD
from svmdash.ui.state.settings import read_setting
from svmdash.ui.state.tuning import Tuning
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import tr

_TUNING = ("folds", "size", "C_range", "sigma_range")


def _saved(workspace: Workspace, tuning: Tuning) -> SavedSettings:
    tuned = {"metric": tuning.metric} | {name: getattr(workspace.settings, name) for name in _TUNING}
    table: dict[str, Any] = {}
    if workspace.source == UPLOAD and workspace.upload and not workspace.settings.points:
        table = {**workspace.upload.building, "label": workspace.upload.label}
    return SavedSettings(
        tuning.chosen_settings, *({k: v for k, v in part.items() if v is not None} for part in (tuned, table))
    )


def _restore(session: Session, _: str, content: bytes) -> None:
    workspace = session.workspace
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
        session.notices.append(str(error))
        return
    notice = "Restored the settings."
    if saved.table and workspace.upload:
        draft = replace(workspace.upload, building={}).rebuilt(**saved.table)
        if draft.problem is None:
            session.adopt(draft)
        else:
            notice += (
                f" Their choices about columns do not fit this table, and were left out. {draft.problem}"
            )
    elif saved.table:
        notice += " Upload their table, then the settings again, to restore the label and columns too."
    texts_here = workspace.data.columns_of(Kind.TEXT)
    text = texts_here.index(saved.model["text"]) if saved.model.get("text") in texts_here else None
    workspace.update(**{"C_range": None, "sigma_range": None} | changes, text=text)
    session.notices.append(notice)


def export(workspace: Workspace, scene: Scene) -> None:
    scene.below.append(
        lambda: uploader(
            "Restore saved settings",
            "settings-file",
            partial(_restore, scene.session),
            help="The settings.json from a zip.",
        )
    )
    tuning = Tuning(workspace)
    show_chosen_model(tuning, scene)
    data, saved = tuning.data, _saved(workspace, tuning)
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
    packed = workspace.results.background(tr("Packing"), bundle, data, saved)
    scene.below.insert(
        0, lambda: download("Download the zip", "svmdash-model.zip", lambda: packed, type="primary")
    )
