"""Work behind the page. Visitors who want the same result share a job; the last one out stops it."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from typing import Any

from svmdash.runtime.progress import Progress, Stopped
from svmdash.ui.state import cache
from svmdash.ui.state.cache import Key

_PATIENCE = 0.15
"""Seconds. A result that comes this soon is drawn at once, with no flash of a progress bar."""


class Pending(Exception):
    """A result is not there yet."""

    def __init__(self, activity: str, progress: Progress | None = None, stopped: bool = False) -> None:
        self.activity, self.progress, self.stopped = activity, progress, stopped


class Job:
    def __init__(self, key: Key, work: Callable[[Progress], Any] | None) -> None:
        self.key, self.progress = key, Progress()
        self.outcome: Future[Any] = Future()
        self.wanted_by = 0
        if work is not None:
            threading.Thread(target=self._run, args=(work,), name="svmdash-job", daemon=True).start()

    def _run(self, work: Callable[[Progress], Any]) -> None:
        try:
            result = work(self.progress)
            self.progress.check()
            cache.keep(self.key, result)
            self.outcome.set_result(result)
        except Stopped:
            self.outcome.cancel()
        except Exception as error:
            self.outcome.set_exception(error)


_lock = threading.Lock()
_wanted: dict[Key, Job] = {}


def _join(key: Key, work: Callable[[Progress], Any]) -> Job:
    with _lock:
        if key not in _wanted:
            known = cache.recall(key)
            _wanted[key] = Job(key, work if known is cache.MISSING else None)
            if known is not cache.MISSING:
                _wanted[key].outcome.set_result(known)
        _wanted[key].wanted_by += 1
        return _wanted[key]


def _leave(job: Job) -> None:
    with _lock:
        job.wanted_by -= 1
        if not job.wanted_by:
            del _wanted[job.key]
            job.progress.stop()


class Jobs:
    """One visitor's jobs: those that the latest drawing of the page asked for."""

    def __init__(self) -> None:
        self._jobs: dict[Hashable, Job] = {}
        self._asked: set[Hashable] = set()
        self._stopped: set[Hashable] = set()

    def result(self, key: Key, activity: str, work: Callable[[Progress], Any]) -> Any:
        self._asked.add(key)
        if key in self._stopped:
            raise Pending(activity, stopped=True)
        job = self._jobs.get(key) or self._jobs.setdefault(key, _join(key, work))
        if not wait([job.outcome], _PATIENCE).done:
            raise Pending(job.progress.activity or activity, job.progress)
        return job.outcome.result()

    def drop_unasked(self) -> None:
        """Call after each drawing."""
        self._drop([key for key in list(self._jobs) if key not in self._asked])
        self._stopped &= self._asked
        self._asked = set()

    def stop(self) -> None:
        self._stopped = {key for key, job in self._jobs.items() if not job.outcome.done()}
        self._drop(list(self._stopped))

    def resume(self) -> None:
        self._stopped = set()

    def drop_all(self) -> None:
        self._drop(list(self._jobs))

    def _drop(self, keys: list[Hashable]) -> None:
        for key in keys:
            if job := self._jobs.pop(key, None):
                _leave(job)
