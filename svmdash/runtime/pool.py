"""One thread pool, which all jobs share in turn."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

from joblib import cpu_count
from threadpoolctl import ThreadpoolController

from svmdash.runtime.progress import Progress

Item = TypeVar("Item")
Result = TypeVar("Result")

CORES: int = cpu_count()
"""This counts a container's quota, not only the machine's cores."""


@cache
def pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(CORES, "svmdash")


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=pool.cache_clear)


def run_all(
    task: Callable[[Item], Result], items: Sequence[Item], progress: Progress, n_workers: int = CORES
) -> list[Result]:
    """Return the results of `task` on each item, run `n_workers` at a time on the shared pool."""
    results: list[Any] = [None] * len(items)
    waiting = deque(range(len(items)))

    def run(index: int) -> None:
        progress.check()
        results[index] = task(items[index])

    ends: list[Future[None]] = [Future() for _ in range(min(n_workers, len(items)))]
    with _one_blas_thread():
        try:
            for end in ends:
                pool().submit(_advance, run, waiting, end)
            wait(ends)
        except KeyboardInterrupt:
            progress.stop()
            raise
    for end in ends:
        end.result()
    progress.check()
    return results


def _advance(run: Callable[[int], None], waiting: deque[int], end: Future[None]) -> None:
    """Do one item, then go to the back of the pool's queue, so that no job waits for the whole of another."""
    try:
        index = waiting.popleft()
    except IndexError:
        end.set_result(None)
        return
    try:
        run(index)
        pool().submit(_advance, run, waiting, end)
    except BaseException as error:
        waiting.clear()
        end.set_exception(error)


_controller = cache(ThreadpoolController)
_limits: list[Any] = []
_limits_lock = threading.Lock()


@contextmanager
def _one_blas_thread() -> Iterator[None]:
    """The limit is process-wide, so the first job in sets it and the last one out lifts it."""
    with _limits_lock:
        _limits.append(None if _limits else _controller().limit(limits=1, user_api="blas"))
    try:
        yield
    finally:
        with _limits_lock:
            if (first := _limits.pop()) is not None:
                first.restore_original_limits()
