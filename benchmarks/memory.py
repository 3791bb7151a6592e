"""The memory of a default sweep on 10,000 rows, each budget in a fresh process."""

import multiprocessing
import os

import svmdash
from benchmarks.common import PeakMemory, print_table, table, timed


def row(name: str, budget: str) -> list[str]:
    os.environ["SVMDASH_MEMORY_MB"] = budget
    svmdash.sweep(table("sonar"))
    data = table(name, 10_000)
    with PeakMemory() as memory:
        seconds, grid = timed(lambda: svmdash.sweep(data))
    used = [f"{memory.peak:.0f} MB", f"{memory.peak - memory.before:.0f} MB", f"{seconds:.1f} s"]
    return [name, f"{budget} MB" if budget else "default", f"{len(grid.sample):,}", *used]


def main() -> None:
    cases = [(name, budget) for name in ("adult", "letter") for budget in ("", "300")]
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        print_table(
            ["Table", "Budget", "Rows tuned on", "Peak", "Added", "Time"],
            (pool.apply(row, case) for case in cases),
        )
