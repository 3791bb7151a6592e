"""What a server process does once."""

import ctypes
import gc
import platform
import sys
import threading
import time
import warnings
from functools import cache

import pyarrow as pa
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

from svmdash.io.limits import MAX_BYTES
from svmdash.runtime import memory
from svmdash.ui import compat
from svmdash.ui.app.warm_up import start_warming_up
from svmdash.ui.state.files import registry
from svmdash.ui.state.results import solver_ready

_EXPIRY_SECONDS = 5
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8
_M_MMAP_THRESHOLD = -3
_SMALL_BUDGET = 600 * memory.MB


@cache
def prepare_process() -> None:
    compat.keep_uploads_off_the_disk(4 * MAX_BYTES)
    compat.serve_scripts_quickly()
    compat.hand_over_elements_together()
    compat.describe_the_theme_once()
    # The baselines' work is bounded on purpose, and a filter around each fit would race other threads.
    warnings.filterwarnings("ignore", category=ConvergenceWarning)
    # Visitors are the parallelism; BLAS threads that spin between small products only take their time.
    threadpool_limits(1)
    sys.setswitchinterval(0.002)
    # Every rerun is a new thread, and allocators that keep a heap for each would hoard what was freed.
    pa.set_memory_pool(pa.system_memory_pool())
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)
    if _GLIBC and memory.budget() < _SMALL_BUDGET:
        # Large blocks then go back to the system as soon as they are freed, at a small cost in speed.
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, memory.MB)
    gc.freeze()
    start_warming_up(_announce_solver)
    threading.Thread(target=_expire_sessions, name="svmdash-expiry", daemon=True).start()


def _expire_sessions() -> None:
    while True:
        time.sleep(_EXPIRY_SECONDS)
        if registry.expire(time.monotonic()):
            gc.collect()
        release_free_memory()


def release_free_memory() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)


def _announce_solver() -> None:
    solver_ready.set()
    gc.collect()
    gc.freeze()
    release_free_memory()
