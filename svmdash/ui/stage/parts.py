"""The typed parts of a scene. The scripts in web/ read these fields by name."""

from dataclasses import dataclass
from typing import Literal

ChartSize = Literal["main", "more", "short", "strip", "tile"]


@dataclass(frozen=True, kw_only=True)
class Control:
    kind: str
    name: str
    label: str
    group: str = ""
    """The title of the folded group that holds it, if any."""


@dataclass(frozen=True, kw_only=True)
class Slider(Control):
    kind: str = "slider"
    span: tuple[float, float]
    value: float
    step: float | None = None
    """Without a step, the scale is logarithmic."""
    stops: tuple[float, ...] = ()
    """If there are any, the handle rests on these alone. Other values can still be typed."""
    hint: str = ""
    whole: bool = False
    compact: bool = False
    play: bool = False
    """Whether a button beside it goes through its steps."""


@dataclass(frozen=True, kw_only=True)
class Options(Control):
    kind: Literal["choice", "menu", "chips"]
    options: tuple[tuple[str, str], ...]
    """Each option's value, and its text."""
    value: str


@dataclass(frozen=True, kw_only=True)
class Switch(Control):
    kind: str = "switch"
    value: bool


@dataclass(frozen=True, kw_only=True)
class TextBox(Control):
    kind: Literal["text", "entry"]
    """A text reports every key press, and an entry reports when it is left."""
    value: str
    placeholder: str = ""


@dataclass(frozen=True, kw_only=True)
class Button(Control):
    kind: str = "button"
    enabled: bool = True
    primary: bool = False


@dataclass(frozen=True, kw_only=True)
class Chart:
    name: str
    figure: str | None
    about: str
    """This describes the chart to a screen reader, and stands in for a figure that is None."""
    title: str
    span: int
    """The width, in twelfths."""
    size: ChartSize
    gestures: bool
    marks: str
    """The places that can be pointed at, from `marks_at`."""
    drag: bool
    linked: bool
    """Whether pointing at a mark lights it in every linked chart."""
    frame: list[list[float]] | None
    """Two corners of a rectangle that the arrow keys move."""
    footer: str


@dataclass(frozen=True)
class Status:
    """This says what the stage is waiting for."""

    activity: str
    share: float | None
    stopped: bool
    behind: bool = False
    """Whether the view went on to its end, so that all of it can be used during the work."""
    poll_seconds: float = 0.06


@dataclass(frozen=True)
class Gesture:
    kind: Literal["tap", "drag", "delete", "step"]
    x: float = 0
    y: float = 0
    """The place is in the axes' units; for a step, it is in cells."""
    mark: int | None = None
    first: bool = True
    """This is false for the later moves of one drag."""
