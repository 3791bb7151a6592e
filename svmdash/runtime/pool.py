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
_FINISHED = object()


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

    def run(index: int) -> Iterator[None]:
        results[index] = task(items[index])
        yield from ()

    run_in_turns([run(index) for index in range(len(items))], progress, n_workers)
    return results


def run_in_turns(tasks: Sequence[Iterator[object]], progress: Progress, n_workers: int = CORES) -> None:
    """Run generators to their ends, with at most `n_workers` under way. A turn lasts until the next yield."""
    waiting = deque(tasks)
    ends: list[Future[None]] = [Future() for _ in range(min(n_workers, len(tasks)))]
    with _one_blas_thread():
        try:
            for end in ends:
                pool().submit(_take_turn, waiting, progress, end)
            wait(ends)
        except KeyboardInterrupt:
            progress.stop()
            raise
    for end in ends:
        end.result()
    progress.check()


def _take_turn(waiting: deque[Iterator[object]], progress: Progress, end: Future[None]) -> None:
    """Take one turn, then go to the back of the pool's queue, so that no job waits for all of another."""
    try:
        task = waiting.popleft()
    except IndexError:
        end.set_result(None)
        return
    try:
        progress.check()
        if next(task, _FINISHED) is not _FINISHED:
            waiting.appendleft(task)
        pool().submit(_take_turn, waiting, progress, end)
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
