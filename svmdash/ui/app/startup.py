"""What a server process does once."""

import ctypes
import gc
import platform
import sys
import threading
import warnings
from functools import cache

import pyarrow as pa
from sklearn.exceptions import ConvergenceWarning
from starlette.formparsers import MultiPartParser
from threadpoolctl import threadpool_limits

from svmdash.io.limits import MAX_BYTES
from svmdash.ui.app.warm_up import warm_up

solver_ready = threading.Event()

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8


@cache
def prepare_process() -> None:
    # Starlette would write any upload over 1 MB to a temporary file.
    MultiPartParser.spool_max_size = 4 * MAX_BYTES
    # The rivals' work is bounded on purpose, and a filter around each fit would race other threads.
    warnings.filterwarnings("ignore", category=ConvergenceWarning)
    # Visitors are the parallelism; BLAS threads that spin between small products only take their time.
    threadpool_limits(1)
    sys.setswitchinterval(0.002)
    # Every rerun is a new thread, and allocators that keep a heap for each would hoard what was freed.
    pa.set_memory_pool(pa.system_memory_pool())
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)
    gc.freeze()
    threading.Thread(target=_compile_solver, name="svmdash-compile", daemon=True).start()


def release_free_memory() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)


def _compile_solver() -> None:
    try:
        warm_up()
        gc.collect()
        gc.freeze()
        release_free_memory()
    finally:
        solver_ready.set()
