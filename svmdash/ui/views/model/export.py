"""The zip, and restoring the settings in it."""

from dataclasses import replace
from functools import partial
from typing import Any

from svmdash.data.schema import Kind
from svmdash.errors import InputError
from svmdash.export.bundle import bundle
from svmdash.export.settings import SavedSettings, read_settings
from svmdash.ui.controls import tuning
from svmdash.ui.controls.chosen_model import Choice, chosen_model
from svmdash.ui.controls.widgets import download
from svmdash.ui.stage.scene import Scene, bold
from svmdash.ui.state.session import Session
from svmdash.ui.state.settings import UPLOAD, read_setting
from svmdash.ui.state.uploads import uploader

_TUNING = ("folds", "size", "C_range", "sigma_range")


def _saved(session: Session, choice: Choice) -> SavedSettings:
    tuned = {"metric": choice.grid.metric} | {name: getattr(session.settings, name) for name in _TUNING}
    table: dict[str, Any] = {}
    if session.source == UPLOAD and session.upload and not session.settings.points:
        table = session.upload.building | {"label": session.upload.label}
    return SavedSettings(
        choice.settings, *({k: v for k, v in part.items() if v is not None} for part in (tuned, table))
    )


def _restore(session: Session, _: str, content: bytes) -> None:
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
    if saved.table and session.upload:
        draft = replace(session.upload, building={}).rebuilt(**saved.table)
        if draft.problem is None:
            session.adopt(draft)
        else:
            notice += (
                f" Their choices about columns do not fit this table, and were left out. {draft.problem}"
            )
    elif saved.table:
        notice += " Upload their table, then the settings again, to restore the label and columns too."
    texts_here = session.data.columns_of(Kind.TEXT)
    text = texts_here.index(saved.model["text"]) if saved.model.get("text") in texts_here else None
    session.update(**{"C_range": None, "sigma_range": None} | changes, text=text)
    session.notices.append(notice)


def export(session: Session, scene: Scene) -> None:
    scene.below.append(
        lambda: uploader(
            "Restore saved settings",
            "settings-file",
            partial(_restore, session),
            help="The settings.json from a zip.",
        )
    )
    choice, data = chosen_model(session, scene), tuning.all_rows(session)
    saved = _saved(session, choice)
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
    packed = session.need(("zip", data.digest, repr(saved)), "Packing", partial(bundle, data, saved))
    scene.below.insert(
        0, lambda: download("Download the zip", "svmdash-model.zip", lambda: packed, type="primary")
    )
