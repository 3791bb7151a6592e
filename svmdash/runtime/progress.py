"""A handle through which another thread follows a job or stops it."""

from collections.abc import Callable
from typing import Any

import numpy as np


class Stopped(Exception):
    """The job's result is no longer wanted."""


class Progress:
    """Shared between a job and whoever waits for it."""

    def __init__(self) -> None:
        self.flag = np.zeros(1, np.uint8)
        """An array, so that compiled loops see it change."""
        self.share_done = 0.0
        self.activity = ""
        self.peek: Callable[[], Any] | None = None
        """Gives the result so far, for jobs that have one."""
        self._whole: Progress | None = None
        self._start, self._span = 0.0, 1.0

    def stop(self) -> None:
        self.flag[0] = 1

    def check(self) -> None:
        if self.flag[0]:
            raise Stopped

    def report(self, share: float) -> None:
        (self._whole or self).share_done = self._start + self._span * share
        self.check()

    def step(self, index: int, count: int, activity: str | None = None) -> "Progress":
        """A handle for one of `count` equal steps of this job."""
        self.report(index / count)
        if activity is not None:
            (self._whole or self).activity = activity
        part = Progress()
        part.flag, part._whole = self.flag, self._whole or self
        part._start, part._span = self._start + self._span * index / count, self._span / count
        return part
