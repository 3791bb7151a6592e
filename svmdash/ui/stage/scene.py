"""What a view puts on the stage: controls, charts, read-outs and a caption."""

import time
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from svmdash.errors import InputError
from svmdash.figures.theme import Figure
from svmdash.languages import in_language
from svmdash.runtime.turns import Turns
from svmdash.studies.plane.projection import Plane
from svmdash.ui.stage.encoding import encoded
from svmdash.ui.stage.explanation import Explanation
from svmdash.ui.stage.parts import (
    Button,
    Chart,
    ChartSize,
    Control,
    Gesture,
    Options,
    Slider,
    Status,
    Switch,
    TextBox,
)
from svmdash.ui.stage.plane_notes import plane_notes
from svmdash.ui.state.jobs import Pending, running_jobs
from svmdash.ui.state.session import Session
from svmdash.ui.state.settings import read_setting, write_setting
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import tr

C_RANGE = (0.01, 1000.0)
SIGMA_RANGE = (0.03, 30.0)

_PATIENCE_SECONDS = 0.15
"""A result that comes this soon is drawn at once, with no flash of a progress bar."""
_POLL_SECONDS = 0.06
_POLL_BEHIND_SECONDS = 0.4
_MAX_POLL_SECONDS = 2.0
_turns = Turns(at_once=2)

Handler = Callable[[str], None]
"""It is given the control's new value as text. Without one, a control sets the setting of its own name."""


class Scene:
    """A view fills this in from the top, so that the controls are there even when a result is not."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.workspace = session.workspace
        self.controls: list[Control] = []
        self.charts: list[Chart] = []
        self.readouts: dict[str, str] = {}
        self.caption = ""
        self.formulas: list[str] = []
        self.notes: list[str] = []
        self.explanation: Explanation | None = None
        self.status: Status | None = None
        self.refresh_seconds: float | None = None
        self.problem = ""
        self.handlers: dict[str, Callable[[Any], None]] = {}
        self.above: list[Callable[[], object]] = []
        self.below: list[Callable[[], object]] = []
        """These draw Streamlit elements over and under the stage."""
        self.shared_messages: dict[Hashable, bytes] | None = None
        """A scene that many visitors are shown keeps its packed forms here."""
        self._group = ""

    def _add(self, control: Control, on: Handler | None) -> None:
        def set_setting(text: str) -> None:
            self.workspace.update(**{control.name: read_setting(control.name, text, control.label)})

        self.controls.append(control)
        self.handlers[control.name] = on or set_setting

    @contextmanager
    def folded(self, title: str) -> Iterator[None]:
        """Put the controls that are added meanwhile in a group that opens on a click."""
        self._group = title
        try:
            yield
        finally:
            self._group = ""

    @contextmanager
    def meanwhile(self) -> Iterator[None]:
        """Leave the block at a result that is not ready, and go on with the view while the work runs."""
        try:
            yield
        except Pending as pending:
            pending.set_can_wait(True)
            if self.status is None:
                self.wait_for(pending, behind=True)

    def wait_for(self, pending: Pending, *, behind: bool) -> None:
        """Show the work's progress, with a button that stops or resumes it."""
        share = pending.progress.share_done if pending.progress else None
        # Each poll redraws the page, so the more jobs there are, the less often each is asked about.
        pause = (_POLL_BEHIND_SECONDS if behind else _POLL_SECONDS) * max(running_jobs(), 1)
        self.status = Status(pending.activity, share, pending.stopped, behind, min(pause, _MAX_POLL_SECONDS))
        self.handlers["stop"] = lambda _: self.session.jobs.stop()
        self.handlers["resume"] = lambda _: self.session.jobs.resume()

    def refresh_every(self, seconds: float) -> None:
        """Run the view again this often, for what changes without the visitor."""
        self.refresh_seconds = seconds

    def slider(
        self,
        name: str,
        label: str,
        span: tuple[float, float],
        value: float,
        step: float | None = None,
        hint: str = "",
        *,
        on: Handler | None = None,
        stops: Sequence[float] = (),
        whole: bool = False,
        compact: bool = False,
        play: bool = False,
    ) -> float:
        slider = Slider(
            name=name,
            label=label,
            group=self._group,
            span=span,
            value=value,
            step=step,
            stops=tuple(stops),
            hint=hint,
            whole=whole,
            compact=compact,
            play=play,
        )
        self._add(slider, on)
        return value

    def C(self, default: float = 1.0) -> float:
        return self.slider(
            "C", "C", C_RANGE, self.workspace.settings.C or default, hint=tr("cost of a mistake")
        )

    def sigma(self, default: float = 0.5) -> float:
        value = self.workspace.settings.sigma or default
        return self.slider("sigma", "σ", SIGMA_RANGE, value, hint=tr("kernel width"))

    def choice(
        self,
        name: str,
        label: str,
        options: Mapping[str, str],
        value: str,
        on: Handler | None = None,
        menu: bool = False,
    ) -> str:
        choice = Options(
            kind="menu" if menu else "choice",
            name=name,
            label=label,
            group=self._group,
            options=tuple(options.items()),
            value=value,
        )
        self._add(choice, on)
        return value

    def chips(self, name: str, label: str, options: Mapping[str, str]) -> None:
        value = write_setting(name, getattr(self.workspace.settings, name))
        texts = tuple(options.items())
        self._add(
            Options(kind="chips", name=name, label=label, group=self._group, options=texts, value=value), None
        )

    def switch(self, name: str, label: str, value: bool | None = None, on: Handler | None = None) -> bool:
        if value is None:
            value = getattr(self.workspace.settings, name)
        self._add(Switch(name=name, label=label, group=self._group, value=value), on)
        return value

    def text(self, name: str, label: str, value: str) -> str:
        self._add(TextBox(kind="text", name=name, label=label, group=self._group, value=value), None)
        return value

    def entry(
        self, name: str, label: str, value: str, placeholder: str = "", on: Handler | None = None
    ) -> None:
        box = TextBox(
            kind="entry", name=name, label=label, group=self._group, value=value, placeholder=placeholder
        )
        self._add(box, on)

    def button(
        self,
        label: str,
        action: Callable[[], object],
        enabled: bool = True,
        primary: bool = False,
        *,
        name: str = "",
    ) -> None:
        """Add a button. Unless it is given a name, it goes by its English label."""

        def press(_: str) -> None:
            action()

        # Plain text, as a message would be translated on its way to the browser.
        name = name or str.__str__(label)
        button = Button(name=name, label=label, group=self._group, enabled=enabled, primary=primary)
        self._add(button, press)

    def chart(
        self,
        name: str,
        figure: Figure | None,
        about: str,
        title: str = "",
        span: int = 12,
        size: ChartSize = "main",
        *,
        on: Callable[[Gesture], None] | None = None,
        marks: str = "",
        drag: bool = False,
        linked: bool = False,
        frame: list[list[float]] | None = None,
        footer: str = "",
    ) -> None:
        """Add a chart. `parts.Chart` describes the arguments."""
        chart = Chart(
            name=name,
            figure=None if figure is None else encoded(in_language(figure, self.session.language)),
            about=about,
            title=title,
            span=span,
            size=size,
            gestures=on is not None,
            marks=marks,
            drag=drag,
            linked=linked,
            frame=frame,
            footer=footer,
        )
        self.charts.append(chart)
        if on is not None:
            self.handlers[name] = lambda gesture: on(Gesture(**gesture))

    def plane_note(self, plane: Plane) -> None:
        self.notes += plane_notes(plane)


Draw = Callable[[Workspace, Scene], None]


def draw_scene(session: Session, draw: Draw) -> Scene:
    """Run a view when its turn comes, and again if what it waits for arrives within a moment."""
    jobs = session.jobs
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        with _turns.take(jobs.drawing_seconds):
            start = time.thread_time()
            scene = _draw_once(session, draw)
            jobs.drawing_seconds = time.thread_time() - start
        can_be_used = scene.status is None or scene.status.behind
        if not jobs.wait(0 if can_be_used else deadline - time.monotonic()):
            return scene


def _draw_once(session: Session, draw: Draw) -> Scene:
    """Run a view as far as it gets: to its end, to a result that is not ready, or to a problem."""
    scene = Scene(session)
    try:
        draw(session.workspace, scene)
    except Pending as pending:
        pending.set_can_wait(False)
        scene.wait_for(pending, behind=False)
    except InputError as error:
        scene.problem = str(error)
    scene.handlers["stop_presenting"] = lambda _: session.workspace.update(present=False)
    session.jobs.drop_unasked()
    session.handlers = scene.handlers
    return scene
