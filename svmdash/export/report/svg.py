"""A small chart as SVG elements. The template writes them out, and escapes every text."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

Span = tuple[float, float]
Ticks = Sequence[tuple[float, str]]

WIDTH = 360
_TOP = 8
_RIGHT = 16
_BOTTOM = 40
_LETTER_WIDTH = 6.2


@dataclass(frozen=True)
class Element:
    tag: str
    attributes: dict[str, Any]
    text: str = ""


@dataclass
class Chart:
    """Places are given in the units of the axes. A `style` is a class of the report's style sheet."""

    title: str
    x_span: Span
    y_span: Span
    left: float = 54
    height: float = 250
    width: float = WIDTH
    elements: list[Element] = field(default_factory=list)

    def _x(self, x: float) -> float:
        low, high = self.x_span
        return round(self.left + (self.width - _RIGHT - self.left) * float(x - low) / (high - low), 1)

    def _y(self, y: float) -> float:
        low, high = self.y_span
        return round(_TOP + (self.height - _BOTTOM - _TOP) * float(high - y) / (high - low), 1)

    def line(self, xs: Any, ys: Any, style: str) -> None:
        points = " ".join(f"{self._x(x):g},{self._y(y):g}" for x, y in zip(xs, ys, strict=True))
        self.elements.append(Element("polyline", {"points": points, "class": style}))

    def dot(self, x: float, y: float, style: str = "dot") -> None:
        self.elements.append(Element("circle", {"cx": self._x(x), "cy": self._y(y), "r": 4, "class": style}))

    def box(self, xs: Span, ys: Span, style: str = "bar", opacity: float = 1) -> None:
        left, right = sorted(map(self._x, xs))
        top, bottom = sorted(map(self._y, ys))
        size = {"x": left, "y": top, "width": round(right - left, 1), "height": round(bottom - top, 1)}
        self.elements.append(Element("rect", size | {"class": style, "fill-opacity": round(opacity, 2)}))

    def text(self, x: float, y: float, text: str, style: str) -> None:
        self._write(self._x(x), self._y(y) + 3, text, style)

    def _write(self, x: float, y: float, text: str, style: str, **more: str) -> None:
        self.elements.append(Element("text", {"x": x, "y": round(y, 1), "class": style, **more}, text))

    def x_axis(self, title: str, ticks: Ticks | None = None, has_rules: bool = True) -> None:
        for place, text in round_ticks(self.x_span) if ticks is None else ticks:
            if has_rules:
                self.line([place, place], self.y_span, "rule")
            self._write(self._x(place), self.height - _BOTTOM + 14, text, "tick")
        self._write(self._x(sum(self.x_span) / 2), self.height - 8, title, "axis")

    def y_axis(self, title: str, ticks: Ticks | None = None, has_rules: bool = True) -> None:
        for place, text in round_ticks(self.y_span) if ticks is None else ticks:
            if has_rules:
                self.line(self.x_span, [place, place], "rule")
            self._write(self.left - 5, self._y(place) + 4, text, "tick end")
        if title:
            self._write(-self._y(sum(self.y_span) / 2), 11, title, "axis", transform="rotate(-90)")


def round_ticks(span: Span) -> Ticks:
    low, high = span
    power = 10.0 ** np.floor(np.log10((high - low) / 5))
    step = next(size * power for size in (1, 2, 5, 10) if (high - low) / (size * power) <= 5.5)
    places = np.arange(np.ceil(low / step - 1e-9), np.floor(high / step + 1e-9) + 1) * step
    return [(place, f"{place + 0.0:,.6g}") for place in places]


def shortened(name: object, longest: int = 22) -> str:
    text = " ".join(str(name).split())
    if len(text) <= longest:
        return text
    return f"{text[: longest // 2]}…{text[-longest // 2 + 1 :]}"


def room_for(names: Sequence[str]) -> float:
    """Return the margin that these names need. A character of an East Asian script is twice as wide."""
    widths = (sum(2 if ord(letter) >= 0x2E80 else 1 for letter in name) for name in names)
    return min(12 + _LETTER_WIDTH * max(widths), 0.6 * WIDTH)
