"""This module gets the compiled solver ready, while the teaching pages make do without it."""

import threading
from collections.abc import Callable

from svmdash.svm import precompile
from svmdash.svm.compiled import compiling


def start_warming_up(when_done: Callable[[], None]) -> None:
    """Return at once. From now on, no call of the solver waits for the compiler."""
    must_compile = precompile.is_needed()
    if must_compile:
        compiling.set()

    def warm_up() -> None:
        try:
            if must_compile:
                precompile.fill_cache()
            compiling.clear()
            precompile.use_every_loop()
        finally:
            compiling.clear()
            when_done()

    threading.Thread(target=warm_up, name="svmdash-compile", daemon=True).start()
