"""This module sets how the numerical loops are compiled, and the memory layout that they expect."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
from numba import njit

LANES = 16
"""The widest vector register holds this many float32 values. Rows padded to it have no scalar tail."""

_REORDERING = {"nnan", "ninf", "nsz", "contract", "reassoc", "arcp"}


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile without the GIL, so that other visitors' pages keep running."""
    dispatcher = njit(nogil=True, fastmath=_REORDERING, error_model="numpy")(function)
    with suppress(RuntimeError):  # A host with no writable folder compiles at every start.
        dispatcher.enable_caching()
    return dispatcher


@compiled
def padded(count: int) -> int:
    return (count + LANES - 1) // LANES * LANES


@compiled
def aligned(count: int) -> np.ndarray:
    """Return uninitialised float32s that start on a cache line."""
    spare = np.empty(count + LANES, np.float32)
    skip = -(np.int64(spare.ctypes.data) // 4) % LANES
    return spare[skip : skip + count]


class MatrixBuffer:
    """A buffer holds one matrix at a time. Reusing it spares the operating system zeroing fresh pages."""

    def __init__(self) -> None:
        self._room = np.empty(0, np.float32)

    def matrix(self, rows: int, columns: int) -> np.ndarray:
        """Return a float32 matrix whose rows are aligned, with the extra columns zeroed."""
        width = padded(columns)
        if len(self._room) < rows * width:
            del self._room
            # Through NumPy's allocator, which asks for huge pages. Folds differ in size by a few rows.
            self._room = aligned.py_func((rows + 8) * width)  # type: ignore[attr-defined]
        matrix = self._room[: rows * width].reshape(rows, width)
        matrix[:, columns:] = 0
        return matrix
