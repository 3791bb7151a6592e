"""This times the waits on large tables: for the first whole heatmap, and for a stopped fit to end."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pandas as pd

import svmdash
from benchmarks.common import print_table, table
from svmdash.runtime.progress import Progress


def noisy_table(rows: int, classes: int = 2) -> svmdash.Dataset:
    rng = np.random.default_rng(0)
    numbers = rng.normal(size=(rows, 8))
    labels = pd.qcut(numbers[:, 0] + rng.normal(size=rows), classes, labels=False)
    return svmdash.load(pd.DataFrame(numbers).add_prefix("x").assign(label=labels), "label")


def stop_when(work: Callable[..., object], is_time: Callable[[Progress], bool]) -> tuple[float, float]:
    """Return the seconds until `is_time` held or the work ended, and from the request to stop to the end."""
    progress = Progress()
    start = time.perf_counter()
    with ThreadPoolExecutor(1) as thread:
        job = thread.submit(work, progress=progress)
        while not job.done() and not is_time(progress):
            time.sleep(0.02)
        asked = time.perf_counter()
        progress.stop()
    return asked - start, time.perf_counter() - asked


def has_whole_grid(progress: Progress) -> bool:
    return progress.peek is not None and not np.isnan(progress.peek().means).any()


def row(name: str, data: svmdash.Dataset) -> list[object]:
    first, sweep_stop = stop_when(
        lambda progress: svmdash.sweep(data.split()[0], progress=progress), has_whole_grid
    )
    deadline = time.perf_counter() + 2
    _, fit_stop = stop_when(partial(svmdash.fit, data, C=1e9), lambda _: time.perf_counter() > deadline)
    return [name, f"{len(data):,}", *(f"{seconds:.2f} s" for seconds in (first, sweep_stop, fit_stop))]


def main() -> None:
    svmdash.sweep(table("sonar"))
    makers = {name: partial(table, name) for name in ("spambase", "letter", "adult", "shuttle", "skin")}
    makers |= {
        "noise": partial(noisy_table, 9000),
        "noise, 100 classes": partial(noisy_table, 5000, 100),
        "noise, large": partial(noisy_table, 1_000_000),
    }
    header = ["Table", "Rows", "Split and first heatmap", "Stopping the sweep", "Stopping a fit at C = 10⁹"]
    print_table(header, (row(name, make()) for name, make in makers.items()))
