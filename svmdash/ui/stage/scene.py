"""What a view puts on the stage: controls, charts, read-outs and a caption, as data for the browser."""

import base64
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from svmdash.figures.theme import Figure
from svmdash.studies.plane.projection import Plane
from svmdash.ui.state.session import Session
from svmdash.ui.state.settings import read_setting, write_setting

C_RANGE, SIGMA_RANGE = (0.01, 1000.0), (0.03, 30.0)


@dataclass(frozen=True)
class Gesture:
    kind: Literal["tap", "drag", "delete", "step"]
    x: float = 0
    y: float = 0
    """In the axes' units; for a step, in cells."""
    mark: int | None = None
    first: bool = True
    """False for the later moves of one drag."""


def bold(text: object) -> str:
    """For captions, which are never read as markup and so may hold users' text."""
    return f"\x02{text}\x02"


def number(value: float) -> str:
    text = (
        "∞"
        if np.isinf(value)
        else f"{value:,.0f}"
        if 1000 <= abs(value) < 1e9
        else f"{value:#.3g}".rstrip(".")
    )
    return ("0" if abs(value) < 1e-12 else text).replace("-", "−")


def weighted_sum(intercept: float, weights: Sequence[float] | np.ndarray, names: Sequence[str]) -> str:
    terms = [
        f" {'−' if weight < 0 else '+'} {abs(weight):.2f}\u202f{name}"
        for weight, name in zip(weights, names, strict=True)
    ]
    return f"{intercept:.2f}".replace("-", "−") + "".join(terms)


class Scene:
    """Filled in from the top, so that the controls are there even when a result is not."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.controls: list[dict[str, Any]] = []
        self.charts: list[dict[str, Any]] = []
        self.readouts: dict[str, str] = {}
        self.caption = ""
        self.formulas: list[str] = []
        self.notes: list[str] = []
        self.handlers: dict[str, Callable[[Any], None]] = {}
        self.above: list[Callable[[], object]] = []
        self.below: list[Callable[[], object]] = []
        """Streamlit elements to draw over and under the stage."""

    def _control(
        self, kind: str, name: str, label: str, on: Callable[[Any], None] | None, **details: Any
    ) -> None:
        self.controls.append({"kind": kind, "name": name, "label": label, **details})
        self.handlers[name] = on or (lambda text: self.session.update(**{name: read_setting(name, text)}))

    def slider(
        self,
        name: str,
        label: str,
        span: tuple[float, float],
        value: float,
        step: float | None = None,
        hint: str = "",
        on: Callable[[str], None] | None = None,
        **options: bool,
    ) -> float:
        """On a log scale unless it has a `step`. Options: `whole` numbers; a `compact` single line."""
        self._control("slider", name, label, on, span=span, value=value, step=step, hint=hint, **options)
        return value

    def C(self, default: float = 1.0) -> float:
        return self.slider("C", "C", C_RANGE, self.session.settings.C or default, hint="price of a mistake")

    def sigma(self, default: float = 0.5) -> float:
        return self.slider(
            "sigma", "σ", SIGMA_RANGE, self.session.settings.sigma or default, hint="width of a bump"
        )

    def choice(
        self,
        name: str,
        label: str,
        options: Mapping[str, str],
        value: str,
        on: Callable[[str], None] | None = None,
        menu: bool = False,
    ) -> str:
        self._control(
            "menu" if menu else "choice", name, label, on, options=list(options.items()), value=value
        )
        return value

    def chips(self, name: str, label: str, options: Mapping[str, str]) -> None:
        value = write_setting(name, getattr(self.session.settings, name))
        self._control("chips", name, label, None, options=list(options.items()), value=value)

    def switch(
        self, name: str, label: str, value: bool | None = None, on: Callable[[str], None] | None = None
    ) -> bool:
        value = getattr(self.session.settings, name) if value is None else value
        self._control("switch", name, label, on, value=value)
        return value

    def text(self, name: str, label: str, value: str) -> str:
        self._control("text", name, label, None, value=value)
        return value

    def button(
        self, label: str, action: Callable[[], object], enabled: bool = True, primary: bool = False
    ) -> None:
        def press(_: object) -> None:
            action()

        self._control("button", label, label, press, enabled=enabled, primary=primary)

    def chart(
        self,
        name: str,
        figure: Figure | str | None,
        about: str,
        title: str = "",
        span: int = 12,
        size: Literal["main", "more", "short", "strip", "tile"] = "main",
        on: Callable[[Gesture], None] | None = None,
        **options: Any,
    ) -> None:
        """`span` is in twelfths. `about` describes the chart, or stands in for one that is None.

        Options: `marks` from `marks_at`; `drag` to let them be dragged; `linked` to light a mark in every
        chart at once; `frame`, a rectangle that the arrow keys move; `footer`, a line of text.
        """
        text = encoded(figure) if isinstance(figure, dict) else figure
        details = {"figure": text, "about": about, "title": title, "span": span, "size": size}
        self.charts.append({"name": name, **details, "gestures": on is not None, **options})
        if on is not None:
            self.handlers[name] = lambda gesture: on(Gesture(**gesture))

    def plane_note(self, plane: Plane) -> None:
        self.notes += [plane.note] * bool(plane.note)


def encoded(figure: Figure) -> str:
    """The browser redraws a chart only when this text changes."""
    return json.dumps(figure, default=_plain, separators=(",", ":"))


def marks_at(places: np.ndarray, ids: Sequence[int] | np.ndarray | None = None) -> str:
    """Places that can be pointed at, in the axes' units."""
    ids = np.arange(len(places)) if ids is None else np.asarray(ids)
    return _packed(np.column_stack([places, ids]), "f8")


def _packed(array: np.ndarray, dtype: str) -> str:
    return base64.b64encode(np.ascontiguousarray(array, dtype).tobytes()).decode()


def _plain(value: Any) -> Any:
    if not isinstance(value, np.ndarray):
        return value.tolist()
    if not value.size:
        return [None]  # Plotly hides a trace with no points, and a partial redraw cannot undo that.
    dtype = "f4" if value.dtype == np.float32 and value.ndim > 1 else "f8"
    return {"dtype": dtype, "bdata": _packed(value, dtype), "shape": ",".join(map(str, value.shape))}
