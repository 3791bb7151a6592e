"""This module sets how the numerical loops are compiled, and the memory layout that they expect.

No compiled loop allocates: NumPy does that beforehand. The loops then need no reference counts, which makes
them quicker both to compile and to run.
"""

import hashlib
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numba import njit
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

LANES = 16
"""The widest vector register holds this many float32 values. Rows padded to it have no scalar tail."""

SOURCES = sorted(Path(__file__).parent.glob("*.py"))
"""Every compiled loop is defined in one of these files."""
DIGEST = hashlib.blake2b(b"".join(each.read_bytes() for each in SOURCES), digest_size=6).hexdigest()

_OPTIONS: dict[str, Any] = {
    "fastmath": {"nnan", "ninf", "nsz", "contract", "reassoc", "arcp"},
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "_nrt": False,
}

compiling = threading.Event()
"""While this is set, another process is compiling the loops, and their stand-ins answer for them."""


def compiled(function: Callable[..., Any]) -> Any:
    """Compile a loop that Python calls. It runs without the GIL, so other visitors' pages keep running."""
    # numba names a cache file after its function, and notices no change in the files of the callees.
    function.__qualname__ += f"_{DIGEST}"
    dispatcher = njit(nogil=True, **_OPTIONS)(function)
    with suppress(RuntimeError):  # A host with no writable folder compiles at every start.
        dispatcher.enable_caching()
    return dispatcher


def inner(function: Function) -> Function:
    """Compile a function as part of the loops that call it. Called from Python, it runs as plain Python."""
    register_jitable(**_OPTIONS)(function)
    return function


def with_stand_in(loop: Any, stand_in: Callable[..., Any]) -> Callable[..., Any]:
    """Return a function that calls a compiled loop, or a slower equivalent while that is being compiled."""

    def call(*args: Any) -> Any:
        return stand_in(*args) if compiling.is_set() else loop(*args)

    return call


@inner
def padded(count: int) -> int:
    return (count + LANES - 1) // LANES * LANES


def aligned(count: int) -> np.ndarray:
    """Return uninitialised float32s that start on a cache line."""
    spare = np.empty(count + LANES, np.float32)
    skip = -(spare.ctypes.data // 4) % LANES
    return spare[skip : skip + count]


class MatrixBuffer:
    """A buffer holds the matrices last asked for. Reusing it spares the system zeroing fresh pages."""

    def __init__(self) -> None:
        self._room = np.empty(0, np.float32)

    def matrix(self, rows: int, columns: int) -> np.ndarray:
        """Return a float32 matrix whose rows are aligned, with the extra columns zeroed."""
        return self.matrices([(rows, columns)])[0]

    def matrices(self, shapes: list[tuple[int, int]]) -> list[np.ndarray]:
        """Return several such matrices. One large block gets huge pages, which are quicker to hand out."""
        if len(self._room) < sum(rows * padded(columns) for rows, columns in shapes):
            del self._room
            # Folds differ in size by a few rows.
            self._room = aligned(sum((rows + 8) * padded(columns) for rows, columns in shapes))
        matrices = []
        start = 0
        for rows, columns in shapes:
            matrix = self._room[start : start + rows * padded(columns)].reshape(rows, padded(columns))
            matrix[:, columns:] = 0
            matrices.append(matrix)
            start += matrix.size
        return matrices
