"""What a server process does once."""

import gc
import sys
import threading
import warnings
from functools import cache

from sklearn.exceptions import ConvergenceWarning
from starlette.formparsers import MultiPartParser
from threadpoolctl import threadpool_limits

from svmdash.data.limits import MOST_BYTES
from svmdash.data.samples import sample
from svmdash.studies.boundary import PlaneFits
from svmdash.studies.linear import fit_line
from svmdash.studies.plane import plane_of
from svmdash.studies.sweep import sweep
from svmdash.svm.kernels import GAUSSIAN

solver_ready = threading.Event()


@cache
def prepare_process() -> None:
    # Starlette would write any upload over 1 MB to a temporary file.
    MultiPartParser.spool_max_size = 4 * MOST_BYTES
    # The rivals' work is bounded on purpose, and a filter around each fit would race other threads.
    warnings.filterwarnings("ignore", category=ConvergenceWarning)
    # Visitors are the parallelism; BLAS threads that spin between small products only take their time.
    threadpool_limits(1)
    sys.setswitchinterval(0.002)
    gc.freeze()
    threading.Thread(target=_compile_solver, name="svmdash-compile", daemon=True).start()


def _compile_solver() -> None:
    try:
        data = sample("moons", 40)
        plane = plane_of(data)
        PlaneFits(plane, GAUSSIAN, 1).fit(1)
        fit_line(plane.points, plane.signs, 1)
        sweep(data, C=1, sigma=1)
        gc.freeze()
    finally:
        solver_ready.set()
