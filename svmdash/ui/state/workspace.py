"""One table with all that a visitor has done to it: its reading, its edits and its settings."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind
from svmdash.data.shapes import SHAPES
from svmdash.io.samples import sample
from svmdash.studies.plane.projection import MAX_DRAWN_ROWS, REST, Edit, Plane, plane_of
from svmdash.ui.state.files import HeldFile
from svmdash.ui.state.jobs import Jobs
from svmdash.ui.state.results import Results
from svmdash.ui.state.run import Run
from svmdash.ui.state.setting_groups.fields import Scope
from svmdash.ui.state.setting_groups.lessons import MAX_EDITS
from svmdash.ui.state.setting_groups.table import UPLOAD
from svmdash.ui.state.settings import Settings, defaults_of, values_of
from svmdash.ui.state.uploads import VALIDATION_FILE, SecondFile, Upload

_versions = count(1)
_PLACED_BY_HAND = ("points", "landmarks", "line")


@dataclass(frozen=True)
class Snapshot:
    """The rows as they were, and what stood on them."""

    settings: Mapping[str, Any]
    upload: Upload | None
    """It is kept without its cells, which can be read again."""
    rows_version: int


class Workspace:
    """Menus, charts, downloads and links all read from here, and keep no copy."""

    def __init__(self, source: str | Upload, jobs: Jobs) -> None:
        self.upload = None if isinstance(source, str) else source
        self.source = source if isinstance(source, str) else UPLOAD
        self.jobs = jobs
        self.settings = Settings()
        self.second_files: dict[str, SecondFile] = {}
        self.history: list[Snapshot] = []
        self.displaced: list[Snapshot] = []
        """These are the hand edits that other changes have displaced, the latest last."""
        self.rows_version = 0
        """This changes with each correction after which edits would stand on other rows."""
        self.labels_version = 0
        """This changes with each correction after which a picked model would be for another label."""
        self.runs: list[Run] = []
        """These are the models that were tried on this table, the latest used last."""
        self.asked_evaluation: Hashable = None
        """This is the key of the nested cross-validation that was last asked for."""
        self.scratch: dict[Hashable, Any] = {}
        """Views keep here what they last drew of these rows. No result may depend on it."""

    def copy(self, jobs: Jobs) -> "Workspace":
        twin = Workspace(self.upload or self.source, jobs)
        twin.settings = self.settings
        twin.second_files = dict(self.second_files)
        twin.history = list(self.history)
        twin.displaced = list(self.displaced)
        twin.rows_version = self.rows_version
        twin.labels_version = self.labels_version
        twin.runs = [replace(run) for run in self.runs]
        twin.asked_evaluation = self.asked_evaluation
        return twin

    @property
    def id(self) -> str:
        return self.upload.file.id if self.upload else self.source

    @property
    def files(self) -> dict[HeldFile, int]:
        held = [self.upload, *list(self.second_files.values())]
        return {each.file: each.nbytes for each in held if each is not None}

    @property
    def results(self) -> Results:
        """Results go when the file that they were made from does. A validation file enters every model."""
        source = self.second_files.get(VALIDATION_FILE) or self.upload
        return Results(self.jobs, source.file.id if source else None)

    def results_with(self, second: SecondFile) -> Results:
        """Return the place for results that are made from a second file, and must go when it does."""
        return Results(self.jobs, second.file.id)

    def update(self, **changes: Any) -> None:
        """Change settings. If that displaces hand edits, they are set aside and can be restored."""
        settings = replace(self.settings, **changes)
        if any(getattr(self.settings, name) and not getattr(settings, name) for name in _PLACED_BY_HAND):
            self._set_edits_aside()
        self._apply(settings)

    def change_rows(self, **changes: Any) -> None:
        """Change settings in a way that leaves nothing placed by hand on the rows that it was placed on."""
        self.update(**{**defaults_of(Scope.ROWS), "data": self.source, **changes})
        self.scratch = {}

    def replace_settings(self, settings: Settings) -> None:
        """Take a whole state from a link or a lesson. Edits that it replaces are set aside."""
        edited_rows = {edit.row for edit in self.settings.points}
        if settings.points and not edited_rows <= {edit.row for edit in settings.points}:
            self._set_edits_aside()
        self.update(**vars(settings))
        self.scratch = {}

    def edit_points(self, points: tuple[Edit, ...], continues_a_drag: bool = False) -> None:
        if not continues_a_drag:
            self._remember()
        self._apply(replace(self.settings, points=points))

    def correct(self, upload: Upload) -> None:
        """Use another reading of the same file."""
        assert upload.data is not None
        if not _has_same_rows(self.original, upload.data):
            self.change_rows()
            self.rows_version = next(_versions)
        self._use(upload)

    def _use(self, upload: Upload) -> None:
        assert upload.data is not None
        if not np.array_equal(self.original.codes, upload.data.codes):
            self.update(**defaults_of(Scope.MODEL))
            self.labels_version = next(_versions)
        self.upload = upload
        self.scratch = {}

    @property
    def can_undo(self) -> bool:
        """Undo stops at a correction of the table, which it must not take back unasked."""
        return bool(self.history) and self.history[-1].rows_version == self.rows_version

    def undo(self) -> None:
        if self.can_undo:
            snapshot = self.history.pop()
            self.displaced = [each for each in self.displaced if each is not snapshot]
            self._apply(replace(self.settings, **snapshot.settings))

    @property
    def set_aside(self) -> Snapshot | None:
        return self.displaced[-1] if self.displaced else None

    def restore_edits(self) -> None:
        """Bring back the edits that were set aside, with the rows and the reading that they stood on.

        If the file cannot be read again now, this raises `InputError` and changes nothing.
        """
        snapshot = self.set_aside
        if snapshot is None:
            return
        upload = None
        if snapshot.upload and snapshot.rows_version != self.rows_version:
            upload = snapshot.upload.reread()
            if upload.problem:
                raise upload.problem
        self.displaced.pop()
        self.change_rows()
        if upload:
            self._use(upload)
            self.rows_version = snapshot.rows_version
        self._apply(replace(self.settings, **snapshot.settings))

    def _set_edits_aside(self) -> None:
        self.displaced = [*self.displaced[-MAX_EDITS:], self._remember()]

    def _apply(self, settings: Settings) -> None:
        # Edits make a table of their own, so other views must stop showing their favourite samples.
        self.settings = replace(settings, data=self.source) if settings.points else settings

    def _remember(self) -> Snapshot:
        upload = replace(self.upload, table=None, data=None) if self.upload else None
        snapshot = Snapshot(values_of(self.settings, Scope.SAMPLE, Scope.ROWS), upload, self.rows_version)
        self.history = [*self.history[-MAX_EDITS:], snapshot]
        return snapshot

    @property
    def original(self) -> Dataset:
        """The table without hand edits."""
        if self.upload and self.upload.data is not None:
            return self.upload.data
        if self.source in SHAPES:
            settings = self.settings
            return self.results.quick(sample, self.source, settings.rows, settings.noise, settings.seed)
        return self.results.quick(sample, self.source)

    @property
    def plane(self) -> Plane:
        """The 2-D view with its edits, under the chosen scaling."""
        return self._standard_plane.rescaled(self.settings.scaling)

    @property
    def _standard_plane(self) -> Plane:
        unedited = self.results.quick(plane_of, self.original, self.settings.x, self.settings.y)
        return unedited.edited(self.settings.points)

    @property
    def models_use_edits(self) -> bool:
        """An upload's edits reach its model only where the 2-D view is the whole table.

        Otherwise one click would cost it columns, rows, or the groups that keep its scores honest.
        """
        if not self.settings.points:
            return False
        data = self.original
        is_whole = (
            data.features.shape[1] == len(data.columns_of(Kind.NUMBER)) == 2 and len(data) <= MAX_DRAWN_ROWS
        )
        return self.upload is None or (is_whole and data.split_by == "random" and data.validation is None)

    @property
    def data(self) -> Dataset:
        """The table that models use: the edited 2-D view, or else the original."""
        if not self.models_use_edits:
            return self.original
        return self.results.quick(Plane.dataset, self._standard_plane, self.original.name)

    @property
    def two_classes(self) -> tuple[int, int]:
        """The class that stands for y = 0, or REST, and the class that stands for y = 1."""
        sizes = self.original.class_sizes
        chosen = self.settings.classes
        if chosen and chosen[0] != chosen[1] and chosen[1] != REST and max(chosen) < len(sizes):
            return chosen
        negative, positive = np.sort(np.argsort(-sizes, kind="stable")[:2]).tolist()
        return negative, positive

    @property
    def pair(self) -> Plane:
        return self.plane.pair(*self.two_classes)


def _has_same_rows(before: Dataset, after: Dataset) -> bool:
    """Return whether only the letters differ, as they do after a change of encoding."""
    if not np.array_equal(before.codes, after.codes):
        return False
    if list(before.kinds.values()) != list(after.kinds.values()):
        return False
    old, new = [data.features.select_dtypes("number").to_numpy() for data in (before, after)]
    return before.features.shape == after.features.shape and np.array_equal(old, new, equal_nan=True)
