"""The settings of the frame around every page."""

from dataclasses import dataclass

from svmdash.languages import LANGUAGES
from svmdash.ui.state.codecs import SWITCH, TEXT, Codec, one_of, require, several, whole
from svmdash.ui.state.setting_groups.fields import Scope, setting
from svmdash.wording import tr

MAX_KEPT_CONTROLS = 40
_CODE = Codec(tr("a few letters"), lambda text: require(text.upper(), text.isalpha() and len(text) <= 12))


@dataclass(frozen=True)
class FrameSettings:
    lang: str | None = setting(Scope.VISIT, one_of(LANGUAGES))
    """This is None until the visitor chooses, and the browser's language is used."""
    present: bool = setting(Scope.VISIT, SWITCH, False)
    tour: int | None = setting(Scope.VISIT, whole(1, 999))
    explained: bool = setting(Scope.VISIT, SWITCH, False)
    room: str | None = setting(Scope.VISIT, _CODE)
    alone: bool = setting(Scope.VISIT, SWITCH, False)
    """Whether the view is shown with no frame around it, as on a course page."""
    controls: tuple[str, ...] = setting(Scope.VISIT, several(TEXT, 0, MAX_KEPT_CONTROLS), ())
    """The names of the controls that a view keeps while it is shown alone."""
