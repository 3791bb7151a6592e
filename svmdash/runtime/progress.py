"""A handle through which another thread follows a job or stops it."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svmdash.errors import InputError
from svmdash.wording import tr


class Stopped(Exception):
    """The job's result is no longer wanted."""


class Progress:
    """A job shares this with whoever waits for it."""

    def __init__(self) -> None:
        self.flag = np.zeros(1, np.uint8)
        """The request to stop is an array, so that compiled loops see it change."""
        self.share_done = 0.0
        self.activity = ""
        self.place: int | None = None
        """While the job waits for memory, this is its place in the queue, counting from 1."""
        self.can_wait = False
        """Whether the job's page has enough to show without it. Such a job lets others pass in the queue."""
        self.planned_on: int | None = None
        """A caller who can start the job again sets this to the memory that it was allowed at its start."""
        self.peek: Callable[[], Any] | None = None
        """This gives the result so far, for jobs that have one."""
        self._whole: Progress | None = None
        self._start = 0.0
        self._span = 1.0

    @property
    def whole(self) -> "Progress":
        """The handle of the whole job, of which this one may be a step."""
        return self._whole or self

    @property
    def queued_as(self) -> "Progress":
        """The handle whose rank and place in the queue for memory stand for this one."""
        return self._whole.queued_as if self._whole else self

    def stop(self) -> None:
        self.flag[0] = 1

    def check(self) -> None:
        if self.flag[0]:
            raise Stopped

    def report(self, share: float) -> None:
        self.whole.share_done = self._start + self._span * share
        self.check()

    def step(self, index: int, count: int, activity: str | None = None) -> "Progress":
        """Return a handle for one of `count` equal steps of this job."""
        self.report(index / count)
        if activity is not None:
            self.whole.activity = activity
        return self._part(self._start + self._span * index / count, self._span / count)

    def aside(self) -> "Progress":
        """Return a handle for work that belongs to this job, but takes no share of its progress bar."""
        return self._part(self.whole.share_done, 0.0)

    def _part(self, start: float, span: float) -> "Progress":
        part = Progress()
        part.flag = self.flag
        part._whole = self.whole
        part._start = start
        part._span = span
        return part


def checked_progress(progress: Progress | None) -> Progress:
    """Return the caller's handle, or a new one for None."""
    if progress is None:
        return Progress()
    if not isinstance(progress, Progress):
        raise InputError(tr("progress must be None or a Progress, from svmdash.runtime.progress."))
    return progress
