"""Work behind the page. Visitors who want the same result share a job; the last one out stops it."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from typing import Any

from svmdash.runtime import memory
from svmdash.runtime.progress import Progress, Stopped
from svmdash.ui.state import cache
from svmdash.ui.state.cache import Key
from svmdash.wording import tr

_FIRST_DRAWING_SECONDS = 0.1


class Pending(Exception):
    """A result is not there yet."""

    def __init__(self, activity: str, progress: Progress | None = None, stopped: bool = False) -> None:
        self.activity = activity
        self.progress = progress
        self.stopped = stopped

    def set_can_wait(self, can_wait: bool) -> None:
        if self.progress:
            self.progress.can_wait = can_wait


class Job:
    def __init__(self, key: Key, work: Callable[[Progress], Any]) -> None:
        self.key = key
        self.progress = Progress()
        self.outcome: Future[Any] = Future()
        self.wanted_by = 0
        known = cache.recall(key)
        if known is cache.MISSING:
            threading.Thread(target=self._run, args=(work,), name="svmdash-job", daemon=True).start()
        else:
            self.outcome.set_result(known)

    def _run(self, work: Callable[[Progress], Any]) -> None:
        try:
            result = self._within_the_budget(work)
            self.progress.check()
            cache.keep(self.key, result)
            self.outcome.set_result(result)
        except Stopped:
            self.outcome.cancel()
        except Exception as error:
            self.outcome.set_exception(error)

    def _within_the_budget(self, work: Callable[[Progress], Any]) -> Any:
        while True:
            self.progress.planned_on = memory.allowance()
            with suppress(memory.Outgrown):
                return work(self.progress)


_lock = threading.Lock()
_wanted: dict[Key, Job] = {}


def _join(key: Key, work: Callable[[Progress], Any]) -> Job:
    with _lock:
        if key not in _wanted:
            _wanted[key] = Job(key, work)
        _wanted[key].wanted_by += 1
        return _wanted[key]


def _leave(job: Job) -> None:
    with _lock:
        job.wanted_by -= 1
        if not job.wanted_by:
            del _wanted[job.key]
            job.progress.stop()


def running_jobs() -> int:
    """Return how many jobs all the visitors together are waiting for."""
    with _lock:
        return sum(not job.outcome.done() for job in _wanted.values())


class Jobs:
    """One visitor's jobs are those that the latest drawing of the page asked for."""

    def __init__(self) -> None:
        self._jobs: dict[Key, Job] = {}
        self._asked: set[Key] = set()
        self._stopped: set[Key] = set()
        self._awaited: list[Future[Any]] = []
        self._in_use: dict[Key, Any] = {}
        """The page's quick results stay here, so that a full cache does not make each redraw repeat them."""
        self.drawing_seconds = _FIRST_DRAWING_SECONDS
        """This is the processor time that the latest drawing took. A first one counts as heavy."""

    def quick_result(self, key: Key, work: Callable[[], Any]) -> Any:
        self._asked.add(key)
        result = self._in_use.get(key, cache.MISSING)
        if result is cache.MISSING:
            result = cache.recall(key)
        if result is cache.MISSING:
            result = work()
            cache.keep(key, result)
        self._in_use[key] = result
        return result

    def result(self, key: Key, activity: str, work: Callable[[Progress], Any]) -> Any:
        self._asked.add(key)
        if key in self._stopped:
            raise Pending(activity, stopped=True)
        job = self._jobs.get(key)
        if job is None:
            job = self._jobs[key] = _join(key, work)
        if job.outcome.done():
            return job.outcome.result()
        self._awaited.append(job.outcome)
        if place := job.progress.place:
            activity = tr(
                "Waiting for memory on this server. You are number {place} in the queue", place=place
            )
            raise Pending(activity, job.progress)
        raise Pending(job.progress.activity or activity, job.progress)

    def wait(self, seconds: float) -> bool:
        """Wait until one of the running jobs ends. Return False if none does within `seconds`."""
        running = self._awaited
        self._awaited = []
        return bool(running and seconds > 0 and wait(running, seconds, FIRST_COMPLETED).done)

    def drop_unasked(self) -> None:
        """Let go of what the drawing that has just ended did not ask for."""
        self._drop(set(self._jobs) - self._asked)
        self._stopped &= self._asked
        self._in_use = {key: result for key, result in self._in_use.items() if key in self._asked}
        self._asked = set()

    def stop(self) -> None:
        self._stopped = {key for key, job in self._jobs.items() if not job.outcome.done()}
        self._drop(self._stopped)

    def resume(self) -> None:
        self._stopped = set()

    def drop_all(self) -> None:
        self._drop(list(self._jobs))
        self._awaited = []
        self._in_use = {}

    def _drop(self, keys: Iterable[Key]) -> None:
        for key in keys:
            if job := self._jobs.pop(key, None):
                _leave(job)
