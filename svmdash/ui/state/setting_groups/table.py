"""The settings that say which view and which table are open."""

from dataclasses import dataclass

from svmdash.io.samples import SAMPLES
from svmdash.studies.plane.projection import MAX_DRAWN_ROWS
from svmdash.ui.state.codecs import TEXT, number, one_of, whole
from svmdash.ui.state.setting_groups.fields import Scope, setting

UPLOAD = "upload"


@dataclass(frozen=True)
class TableSettings:
    view: str | None = setting(Scope.VISIT, TEXT)
    data: str | None = setting(Scope.DATA, one_of([*SAMPLES, UPLOAD]))
    rows: int | None = setting(Scope.SAMPLE, whole(20, MAX_DRAWN_ROWS))
    noise: float | None = setting(Scope.SAMPLE, number(0, 1.5))
    seed: int = setting(Scope.SAMPLE, whole(0, 10**9), 0)
