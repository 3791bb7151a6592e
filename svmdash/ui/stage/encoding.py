"""Figures and arrays as text for the browser."""

import base64
import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from svmdash.figures.theme import Figure, Trace

_COORDINATES = ("x", "y", "z")
_SHORTEST_WORTH_HALVING = 16
_INVISIBLE_SHARE = 1e-5
"""An error of this share of an array's range is far less than a pixel."""


def encoded(figure: Figure) -> str:
    """Return a figure as Plotly's JSON."""
    compact = figure | {"data": [_with_compact_coordinates(trace) for trace in figure["data"]]}
    return json.dumps(compact, default=_plain, separators=(",", ":"))


def marks_at(places: np.ndarray, ids: Sequence[int] | np.ndarray | None = None) -> str:
    """Return places that can be pointed at, in the axes' units, each with a number."""
    numbers = np.arange(len(places)) if ids is None else np.asarray(ids)
    return _packed(np.column_stack([places, numbers]), "f8")


def _with_compact_coordinates(trace: Trace) -> Trace:
    arrays = [name for name in _COORDINATES if isinstance(trace.get(name), np.ndarray)]
    return trace | {name: _compact(trace[name]) for name in arrays}


def _compact(values: np.ndarray) -> np.ndarray:
    """Return the values in single precision, unless that would show, as it does with timestamps."""
    if values.dtype != np.float64 or values.size < _SHORTEST_WORTH_HALVING:
        return values
    low = float(np.fmin.reduce(values, axis=None))
    high = float(np.fmax.reduce(values, axis=None))
    largest = max(abs(low), abs(high))
    single = np.finfo(np.float32)
    is_in_range = float(single.tiny / single.eps) < largest < float(single.max)
    if is_in_range and largest * float(single.eps) <= _INVISIBLE_SHARE * (high - low):
        return values.astype(np.float32)
    return values


def _packed(array: np.ndarray, dtype: str) -> str:
    return base64.b64encode(np.ascontiguousarray(array, dtype).tobytes()).decode()


def _plain(value: Any) -> Any:
    if not isinstance(value, np.ndarray):
        return value.tolist()
    if not value.size:
        return [None]  # Plotly hides a trace with no points, and a partial redraw cannot undo that.
    dtype = "f4" if value.dtype == np.float32 else "f8"
    return {"dtype": dtype, "bdata": _packed(value, dtype), "shape": ",".join(map(str, value.shape))}
