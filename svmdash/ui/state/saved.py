"""From a workspace to saved settings, and back."""

from dataclasses import asdict
from typing import Any

from svmdash.data.dataset import TEST_PARTS
from svmdash.data.schema import Kind
from svmdash.errors import InputError
from svmdash.export.restoring import match_of, note_on, restore
from svmdash.export.settings import SavedSettings, holds_settings, read_settings
from svmdash.models.costs import cost_of_each_class
from svmdash.studies.model.decision import Decision
from svmdash.ui.state.session import Session
from svmdash.ui.state.setting_groups.fields import Scope
from svmdash.ui.state.settings import defaults_of, read_setting
from svmdash.ui.state.tuning import Tuning
from svmdash.ui.state.uploads import Upload
from svmdash.wording import joined, tr

_TUNING = ("folds", "size", "C_range", "sigma_range", "C_values", "sigma_values", "guide", "test_size")
_DECISION = ("positive", "costs", "threshold")
_MODEL = ("kernel", "scaling", "C", "sigma", "degree", "k")


def saved_settings(tuning: Tuning) -> SavedSettings:
    """Return the chosen model and how it was searched for. `bundle` adds how the table was read."""
    settings = tuning.settings
    search = {name: getattr(settings, name) for name in _TUNING if getattr(settings, name) is not None}
    if tuning.test_size > 1 / TEST_PARTS:
        search["test_size"] = tuning.test_size
    decision = {name: value for name, value in asdict(tuning.decision).items() if value is not None}
    model = tuning.analysis.fit_keywords(probability=settings.probabilities)
    return SavedSettings(model, {"metric": tuning.metric, "seed": settings.split_seed, **search, **decision})


def receive_settings(session: Session, content: bytes) -> None:
    """Restore saved settings. If their table is not here yet, they wait for the next upload."""
    try:
        saved = read_settings(content)
        changes = _changes(saved)
    except InputError as error:
        session.notices.append(str(error))
        return
    workspace = session.workspace
    if not saved.table:
        _restore_without_a_file(session, saved, changes)
        return
    problem: str = tr("These settings were made for an uploaded table.")
    for upload in filter(None, (session.draft, workspace.upload)):
        try:
            session.adopt(_restored(session, saved, upload))
            _apply(session, saved)
            return
        except InputError as error:
            problem = str(error)
    session.waiting_settings = saved
    session.notices.append(joined([problem, tr("They will be restored when you upload their table.")]))


def _restore_without_a_file(session: Session, saved: SavedSettings, changes: dict[str, Any]) -> None:
    """Restore settings that were made for a sample, or for points edited by hand."""
    workspace = session.workspace
    try:
        match = match_of(saved, workspace.data)
    except InputError as error:
        session.notices.append(str(error))
        return
    workspace.update(**changes, data=workspace.source)
    _apply_costs(session, saved)
    session.notices.append(note_on(saved, match))


def receive_table(session: Session, name: str, content: bytes) -> None:
    """Take a file from the main uploader: a table, to which waiting settings may apply, or a model's zip."""
    if holds_settings(content):
        receive_settings(session, content)
        return
    before = session.workspace
    session.receive(name, content)
    saved = session.waiting_settings
    # The table may be readable only with its settings, as when its label needs a threshold.
    upload = session.draft or (session.workspace.upload if session.workspace is not before else None)
    if saved is None or upload is None:
        return
    try:
        session.adopt(_restored(session, saved, upload))
    except InputError as error:
        session.notices.append(str(error))
    else:
        _apply(session, saved)


def _restored(session: Session, saved: SavedSettings, upload: Upload) -> Upload:
    file = upload.file
    found = file.read(lambda: restore(saved, file.content, file.name))
    session.notices.append(found.note)
    reading = found.data.schema.reading
    return Upload(file, reading, saved.table, found.table, found.data, columns=tuple(found.table.columns))


def _apply(session: Session, saved: SavedSettings) -> None:
    session.waiting_settings = None
    workspace = session.workspace
    texts = workspace.data.columns_of(Kind.TEXT)
    text = texts.index(saved.model["text"]) if saved.model.get("text") in texts else None
    workspace.update(**_changes(saved), text=text)
    data = workspace.data
    if (
        "test_size" not in saved.tuning
        and data.validation is None
        and data.default_test_size > 1 / TEST_PARTS
    ):
        # These settings were chosen on the first four fifths, which a longer test part would reach into.
        workspace.update(test_size=1 / TEST_PARTS)
    _apply_costs(session, saved)


def _apply_costs(session: Session, saved: SavedSettings) -> None:
    """Take the costs by the names of the classes, where their positions are not saved or no longer hold."""
    workspace, rule = session.workspace, saved.model.get("costs")
    if rule is None:
        return
    try:
        data, settings = workspace.data, workspace.settings
        wanted = cost_of_each_class(data.classes, rule)
    except InputError as error:
        workspace.update(**dict.fromkeys(_DECISION))
        session.notices.append(joined([tr("The saved costs were not restored."), str(error)]))
        return
    decision = Decision.checked(data, settings.positive, settings.costs, settings.threshold)
    if decision.rule(data) != rule:
        workspace.update(costs=tuple(wanted.tolist()), threshold=None)


def _changes(saved: SavedSettings) -> dict[str, Any]:
    """Return the values of the settings, checked as those of a link are."""
    written = {name: saved.model[name] for name in _MODEL if name in saved.model}
    written |= {
        name: value for name, value in saved.tuning.items() if name in (*_TUNING, *_DECISION, "metric")
    }
    written["probabilities"] = saved.model.get("probability", True)
    written["split_seed"] = saved.tuning.get("seed", 0)
    written["weights"] = saved.model.get("class_weight", "auto") or "none"
    changes = defaults_of(Scope.SEARCH, Scope.MODEL)
    for name, value in written.items():
        if isinstance(value, list):
            text = ("_" if name.endswith("range") else "~").join(map(str, value))
        else:
            text = str(int(value) if isinstance(value, bool) else value)
        changes[name] = read_setting(name, text)
    return changes
