"""The look that all figures share. Figures are plain dicts, sparing Plotly's validation on each redraw."""

import html
from collections.abc import Sequence
from typing import Any

import numpy as np

from svmdash.studies.plane.projection import REST
from svmdash.wording import Message, tr

Figure = dict[str, Any]
Trace = dict[str, Any]

INK = "#1c2333"
SOFT_INK = "#5b6478"
RULE = "#e3e6ee"
PAPER = "#fffffe"
ACCENT = "#6b4fd8"
ALARM = "#d42a4c"
GOOD = "#0b8a66"
FAINT = "#f1eefc"
DEEP = "#4a35a8"
DARK = {
    INK: "#e9ecf5",
    SOFT_INK: "#a3abc0",
    RULE: "#2a3040",
    PAPER: "#11141c",
    ACCENT: "#a996ff",
    ALARM: "#ff6b86",
    GOOD: "#3ecf9f",
    FAINT: "#1e1b33",
    DEEP: "#9d88ff",
}
"""Under a dark theme, the browser swaps each colour for its partner here."""
PURPLES = [[0, FAINT], [1, DEEP]]

# After Okabe and Ito's colour-blind-safe set. Ten colours and eleven shapes give 110 different pairs.
_COLOURS = (
    *("#2b7bd6", "#e8860c", "#009e73", "#cc79a7", "#56b4e9"),
    *("#d55e00", "#b5a000", "#8a6fdf", "#8b8f99", "#a0683c"),
)
_SHAPES = (
    *("circle", "diamond", "square", "triangle-up", "triangle-down", "star"),
    *("cross", "x", "pentagon", "hexagram", "bowtie"),
)
_GREY = "#7d8596"
_LONGEST_NAME = 28
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def colour_of(code: int, opacity: float = 1) -> str:
    colour = _COLOURS[code % len(_COLOURS)] if code != REST else _GREY
    return colour if opacity == 1 else "rgba({},{},{},{})".format(*bytes.fromhex(colour[1:]), opacity)


def shape_of(code: int) -> str:
    return _SHAPES[code % len(_SHAPES)] if code != REST else "hexagon"


def literal(text: object, longest: int = _LONGEST_NAME) -> str:
    """Return a user's text, shortened, and safe from Plotly's tags, templates and TeX."""
    if isinstance(text, Message) and not text.values:
        return text  # It is the app's own text, and must stay translatable.
    text = str(text).replace("\n", " ")
    text = text if len(text) <= longest else text[: longest - 1] + "…"
    return html.escape(text, quote=False).replace("%", "&#37;").replace("$", "&#36;")


def axis(title: str = "", **options: Any) -> dict[str, Any]:
    look = {
        "gridcolor": RULE,
        "zeroline": False,
        "automargin": True,
        # The margins make room for every label, so Plotly need not measure each to see whether it fits.
        "ticklabeloverflow": "allow",
        "tickfont": {"color": SOFT_INK, "size": 12},
    }
    return {"title": {"text": title, "standoff": 6, "font": {"size": 13}}, **look, **options}


def with_fixed_margins(chart: Figure, left: int, bottom: int | None = None) -> Figure:
    """Return a figure that has this many pixels for an axis's labels, and the axis's title at its edge.

    It suits labels that change during a drag. They would otherwise move the title and the axes, and each
    time Plotly would draw the whole chart again.
    """
    layout = dict(chart["layout"])
    for name, side, pixels in (("yaxis", "l", left), ("xaxis", "b", bottom)):
        if pixels is not None:
            # Plotly keeps a title inside the chart, however far off it is asked to stand.
            title = layout[name]["title"] | {"standoff": 2 * pixels}
            layout[name] = layout[name] | {"automargin": False, "title": title}
            layout["margin"] = layout["margin"] | {side: pixels}
    return chart | {"layout": layout}


def steady_range(low: float, high: float, step: float) -> list[float]:
    """Return a range around two values. It grows in steps, and so mostly stands still during a drag."""
    start = step * np.floor(low / step + 1e-9)
    end = max(step * np.ceil(high / step - 1e-9), start + step)
    room = 0.03 * (end - start)
    return [float(start - room), float(end + room)]


def spanning(xaxis: dict[str, Any], traces: list[Trace]) -> dict[str, Any]:
    """Return an x axis that just holds some lines. Unlike Plotly's own range, it is not redrawn with them."""
    places = np.concatenate([trace["x"] for trace in traces])
    if len(np.unique(places)) < 2:
        return xaxis
    ends = np.array([places.min(), places.max()])
    return xaxis | {"range": (np.log10(ends) if xaxis.get("type") == "log" else ends).tolist()}


def log_axis(title: str, values: np.ndarray, **options: Any) -> dict[str, Any]:
    """Return a logarithmic axis whose ticks are at round numbers."""
    low, high = np.log10([np.min(values), np.max(values)])
    steps: tuple[float, ...] = (1, 1.5, 2, 3, 5, 7)
    if high - low > 3.2:
        steps = (1,)
    elif high - low > 1.5:
        steps = (1, 3)
    ticks = [step * 10.0**power for power in range(int(low) - 1, int(high) + 2) for step in steps]
    if high - low <= 0.5:
        ticks = np.geomspace(10**low, 10**high, 4).tolist()
    return axis(title, type="log", tickvals=ticks, ticktext=[_tick_label(tick) for tick in ticks], **options)


def _tick_label(tick: float) -> str:
    digits, _, exponent = f"{float(f'{tick:.3g}'):g}".partition("e")
    if not exponent:
        return digits
    power = f"10<sup>{int(exponent)}</sup>".replace("-", "−")
    return power if digits == "1" else f"{digits}×{power}"


def figure(traces: list[Trace], xaxis: dict[str, Any], yaxis: dict[str, Any], **layout: Any) -> Figure:
    legend = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"}
    base = {
        # Streamlit swaps Plotly's default template for placeholders, so none is used.
        "template": {},
        "font": {"color": INK, "size": 13},
        "paper_bgcolor": PAPER,
        "plot_bgcolor": PAPER,
        # Half a label fits on the right. One that pushed the margin would have the chart drawn twice.
        "margin": {"l": 48, "r": 16, "t": 26, "b": 40},
        "legend": {
            **legend,
            "font": {"size": 12},
            "bgcolor": "rgba(0,0,0,0)",
            "itemclick": False,
            "itemdoubleclick": False,
        },
        "hoverlabel": {"bgcolor": PAPER, "bordercolor": SOFT_INK, "font": {"color": INK}},
        "modebar": {"bgcolor": PAPER, "color": SOFT_INK, "activecolor": ACCENT},
        "hovermode": "closest",
    }
    if "labels" in xaxis:
        # This is the rule by which the browser labels a close zoom. Plotly's axes have no key for it.
        xaxis = dict(xaxis)
        layout["meta"] = {"xlabels": xaxis.pop("labels")}
    return {"data": traces, "layout": {**base, "xaxis": xaxis, "yaxis": yaxis, **layout}}


def solid_figure(
    traces: list[Trace], titles: tuple[str, str, str], eye: tuple[float, ...], **z: Any
) -> Figure:
    def wall(title: str) -> dict[str, Any]:
        return {
            "title": {"text": title},
            "gridcolor": RULE,
            "zeroline": False,
            "nticks": 5,
            "showspikes": False,
        }

    scene = {
        "xaxis": wall(titles[0]),
        "yaxis": wall(titles[1]),
        "zaxis": wall(titles[2]) | z,
        "camera": {"eye": dict(zip("xyz", eye, strict=True)), "center": {"z": -0.15}},
        "aspectratio": {"x": 1, "y": 1, "z": 0.8},
    }
    return figure(traces, {}, {}, scene=scene, showlegend=False, margin=dict.fromkeys("lrtb", 0))


def line(x: Any, y: Any, colour: str = INK, width: float = 2, dash: str = "solid", **more: Any) -> Trace:
    style = {"color": colour, "width": width, "dash": dash, "simplify": False}
    return _scatter(x, y, mode="lines", line=style) | more


def dots(x: Any, y: Any, marker: dict[str, Any], **more: Any) -> Trace:
    return _scatter(x, y, mode="markers", marker=marker) | more


def area(x: Any, y: Any, colour: str) -> Trace:
    return line(x, y, width=0, fill="toself", fillcolor=colour)


def dots_at(places: np.ndarray, marker: dict[str, Any], **more: Any) -> Trace:
    return dots(places[:, 0], places[:, 1], marker, **more)


def area_at(places: np.ndarray, colour: str) -> Trace:
    return area(places[:, 0], places[:, 1], colour)


def band(x: np.ndarray, middle: np.ndarray, spread: np.ndarray, colour: str) -> Trace:
    edge = np.concatenate([middle + spread, (middle - spread)[::-1]])
    return area(np.concatenate([x, x[::-1]]), edge, colour) | {"opacity": 0.16}


def upright(x: float, span: Sequence[float]) -> Trace:
    """Return a line that marks one place along the x axis. `span` is the range of the y axis."""
    return line([x, x], list(span), SOFT_INK, 1, "dot")


def indexed(symbol: str, number: int) -> str:
    return symbol + str(number).translate(_SUBSCRIPTS)


def named(name: str, hover: str | None = None) -> dict[str, Any]:
    """Return the options that put a trace in the legend, and give it a hover."""
    options = {"name": name, "showlegend": bool(name)}
    if hover:
        template = tr("{hover}{end}", hover=hover, end="<extra></extra>")
        options |= {"hoverinfo": "all", "hovertemplate": template}
    return options


def _scatter(x: Any, y: Any, **options: Any) -> Trace:
    return {"type": "scatter", "x": x, "y": y, "hoverinfo": "skip", "showlegend": False, **options}
