"""Long work: one thread pool that all jobs share in turn, and a handle to follow or stop a job."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

import numpy as np
from joblib import cpu_count
from threadpoolctl import ThreadpoolController

Item = TypeVar("Item")
Result = TypeVar("Result")

CORES: int = cpu_count()
"""Counts a container's quota, not only the machine's cores."""


class Stopped(Exception):
    """The job's result is no longer wanted."""


class Watch:
    """Shared between a job and whoever waits for it."""

    def __init__(self) -> None:
        self.flag = np.zeros(1, np.uint8)
        """An array, so that compiled loops see it change."""
        self.share_done = 0.0
        self.activity = ""
        self.peek: Callable[[], Any] | None = None
        """Gives the result so far, for jobs that have one."""
        self._whole: Watch | None = None
        self._start, self._span = 0.0, 1.0

    def stop(self) -> None:
        self.flag[0] = 1

    def check(self) -> None:
        if self.flag[0]:
            raise Stopped

    def report(self, share: float) -> None:
        (self._whole or self).share_done = self._start + self._span * share
        self.check()

    def step(self, index: int, count: int, activity: str | None = None) -> "Watch":
        """A handle for one of `count` equal steps of this job."""
        self.report(index / count)
        if activity is not None:
            (self._whole or self).activity = activity
        part = Watch()
        part.flag, part._whole = self.flag, self._whole or self
        part._start, part._span = self._start + self._span * index / count, self._span / count
        return part


@cache
def pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(CORES, "svmdash")


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=pool.cache_clear)


def run_all(
    task: Callable[[Item], Result], items: Sequence[Item], watch: Watch, lanes: int = CORES
) -> list[Result]:
    """`task` on each item, `lanes` at a time, on the shared pool."""
    results: list[Any] = [None] * len(items)
    waiting = deque(range(len(items)))

    def run(index: int) -> None:
        watch.check()
        results[index] = task(items[index])

    ends: list[Future[None]] = [Future() for _ in range(min(lanes, len(items)))]
    with _one_blas_thread():
        try:
            for end in ends:
                pool().submit(_advance, run, waiting, end)
            wait(ends)
        except KeyboardInterrupt:
            watch.stop()
            raise
    for end in ends:
        end.result()
    watch.check()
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
