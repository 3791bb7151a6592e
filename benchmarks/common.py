"""What the benchmarks share: real tables, a timer and Markdown output."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import median
from typing import Any

import psutil
from sklearn.datasets import load_digits

import svmdash


def reference(name: str) -> Path:
    folder = os.environ.get("SVMDASH_TEST_DATA") or sys.exit(
        "Set SVMDASH_TEST_DATA: see docs/performance.md."
    )
    return Path(folder) / "reference" / f"{name}.csv"


def table(name: str, rows: int | None = None) -> svmdash.Dataset:
    """A reference table or scikit-learn's digits, cut to its first `rows` rows."""
    data = svmdash.load(load_digits(as_frame=True).frame if name == "digits" else reference(name), label=-1)
    return data if rows is None else data.take(list(range(rows)))


def timed(work: Callable[[], Any], repeats: int = 1) -> tuple[float, Any]:
    """The median time in seconds, and the last result."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return median(times), result


class PeakMemory:
    """Samples a process's resident size, in megabytes, while the block runs."""

    def __init__(self, pid: int | None = None) -> None:
        self._process, self._done = psutil.Process(pid), threading.Event()
        self.before = self.peak = self.now()

    def now(self) -> float:
        return self._process.memory_info().rss / 1e6

    def _sample(self) -> None:
        while not self._done.wait(0.005):
            self.peak = max(self.peak, self.now())

    def __enter__(self) -> "PeakMemory":
        threading.Thread(target=self._sample, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print("| " + " | ".join(header) + " |\n|" + "---|" * len(header), flush=True)
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()
