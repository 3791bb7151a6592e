"""The settings of the frame around every page."""

from dataclasses import dataclass

from svmdash.ui.state.codecs import SWITCH, whole
from svmdash.ui.state.setting_groups.fields import Scope, setting


@dataclass(frozen=True)
class FrameSettings:
    present: bool = setting(Scope.VISIT, SWITCH, False)
    tour: int | None = setting(Scope.VISIT, whole(1, 999))
    explained: bool = setting(Scope.VISIT, SWITCH, False)
