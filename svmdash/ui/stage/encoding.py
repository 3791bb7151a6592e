"""Figures and arrays as text for the browser."""

import base64
import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from svmdash.figures.theme import Figure


def encoded(figure: Figure) -> str:
    """Return a figure as JSON. The browser redraws a chart only when this text changes."""
    return json.dumps(figure, default=_plain, separators=(",", ":"))


def marks_at(places: np.ndarray, ids: Sequence[int] | np.ndarray | None = None) -> str:
    """Return places that can be pointed at, in the axes' units, each with a number."""
    numbers = np.arange(len(places)) if ids is None else np.asarray(ids)
    return _packed(np.column_stack([places, numbers]), "f8")


def _packed(array: np.ndarray, dtype: str) -> str:
    return base64.b64encode(np.ascontiguousarray(array, dtype).tobytes()).decode()


def _plain(value: Any) -> Any:
    if not isinstance(value, np.ndarray):
        return value.tolist()
    if not value.size:
        return [None]  # Plotly hides a trace with no points, and a partial redraw cannot undo that.
    dtype = "f4" if value.dtype == np.float32 and value.ndim > 1 else "f8"
    return {"dtype": dtype, "bdata": _packed(value, dtype), "shape": ",".join(map(str, value.shape))}
