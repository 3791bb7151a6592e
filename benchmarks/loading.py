"""How `load` compares with `pandas.read_csv`, what memory it takes, and how soon it refuses past a limit.

Each case runs in a fresh process, one at a time, so that its peak memory is its own.
"""

import multiprocessing
import resource
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

from svmdash.errors import InputError
from svmdash.io import limits
from svmdash.io.loading import load

SPARE_ADDRESS_SPACE = 600 * limits.MEGABYTE
WARM_UP = ("x,kind,label\n" + "1.5,Zürich,a\n2.5,Genève,b\n" * 5).encode()


def numeric_rows(count: int, rng: np.random.Generator) -> pd.DataFrame:
    frame = pd.DataFrame(rng.normal(size=(count, 20)).round(5)).add_prefix("x")
    return frame.assign(label=rng.integers(0, 3, count))


def mixed_rows(count: int, rng: np.random.Generator) -> pd.DataFrame:
    frame = pd.DataFrame(rng.normal(50, 20, size=(count, 8)).round(3)).add_prefix("x")
    frame = frame.mask(rng.random(frame.shape) < 0.02)
    for column in range(4):
        frame[f"kind{column}"] = rng.choice(["north", "south, far", "east", "west"], count)
    return frame.assign(
        visits=rng.integers(0, 500, count),
        joined=np.datetime64("2020-01-01") + rng.integers(0, 1500, count),
        label=rng.choice(["stayed", "left"], count),
    )


def write_table(path: Path, rows: Callable[[int, np.random.Generator], pd.DataFrame], megabytes: int) -> None:
    header, _, block = rows(5000, np.random.default_rng(0)).to_csv(index=False).encode().partition(b"\n")
    path.write_bytes(header + b"\n" + block * (megabytes * 10**6 // len(block)))


def write_wide_table(path: Path) -> None:
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 16_000)).round(3)).add_prefix("gene")
    frame.assign(label=["a", "b"] * 100).to_csv(path, index=False)


def write_long_texts(path: Path) -> None:
    rng = np.random.default_rng(0)
    words = ["alpha", "beta,", "gamma", "delta.", "the", "of", "café"]
    texts = [" ".join(rng.choice(words, 6000))[:30_000] for _ in range(500)]
    pd.DataFrame({"text": texts, "label": ["a", "b"] * 250}).to_csv(path, index=False)


def write_swollen_workbook(path: Path) -> None:
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("xl/worksheets/sheet1.xml", "w") as sheet,
    ):
        for _ in range(limits.MAX_UNPACKED_BYTES // limits.MEGABYTE + 1):
            sheet.write(b" " * limits.MEGABYTE)


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def measure(reader: Callable[[Path], object], path: Path, repeats: int) -> tuple[float, float, str]:
    """Return the best time, the memory added at the peak, and the refusal if there was one."""
    load(WARM_UP)
    idle = peak_megabytes()
    times = []
    added = 0.0
    refusal = ""
    for _ in range(repeats):
        start = time.perf_counter()
        try:
            reader(path)
        except InputError as error:
            refusal = str(error)
        times.append(time.perf_counter() - start)
        added = added or peak_megabytes() - idle
    return min(times), added, refusal


def apart(reader: Callable[[Path], object], path: Path, repeats: int) -> tuple[float, float, str]:
    # A process forked from the fork server does not inherit this one's peak.
    with multiprocessing.get_context("forkserver").Pool(1) as pool:
        return pool.apply(measure, (reader, path, repeats))


def print_speeds(path: Path) -> None:
    print("| Table | `read_csv` | `load` | Ratio | Memory added by `load` |\n|---|---|---|---|---|")
    for name, rows in (("numeric", numeric_rows), ("mixed", mixed_rows)):
        for megabytes, repeats in ((10, 3), (100, 2)):
            write_table(path, rows, megabytes)
            theirs = apart(pd.read_csv, path, repeats)[0]
            ours, memory, refusal = apart(load, path, repeats)
            if refusal:
                raise SystemExit(refusal)
            times = f"{theirs:.2f} s | {ours:.2f} s | {ours / theirs:.1f}×"
            print(f"| {name}, {megabytes} MB | {times} | {memory:,.0f} MB |")


def load_under_a_cap(path: Path) -> None:
    """Load with no more address space than the idle process has, and a little over."""
    cap = psutil.Process().memory_info().vms + SPARE_ADDRESS_SPACE
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    load(path)


def print_memory(path: Path) -> None:
    print("\n| Table | File | `load` | Memory added | Times the file |\n|---|---|---|---|---|")
    for name, write in (("200 × 16,000 numbers", write_wide_table), ("500 long texts", write_long_texts)):
        write(path)
        size = path.stat().st_size / limits.MEGABYTE
        seconds, memory, refusal = apart(load, path, 1)
        if refusal:
            raise SystemExit(refusal)
        with multiprocessing.get_context("forkserver").Pool(1) as pool:
            pool.apply(load_under_a_cap, (path,))
        print(f"| {name} | {size:.0f} MB | {seconds:.2f} s | {memory:,.0f} MB | {memory / size:.1f}× |")


def print_refusals(path: Path) -> None:
    rows = limits.MAX_ROWS + 1
    columns = limits.MAX_COLUMNS + 1
    classes = limits.MAX_CLASSES + 1
    cells = b"1.234567," * 10
    cases: dict[str, Callable[[], object]] = {
        "100 MB": lambda: path.write_bytes(b"1,a\n" * (limits.MAX_BYTES // 4 + 1)),
        "1,000,000 rows": lambda: path.write_bytes((cells + b'"a"\n') * rows),
        "20,000 columns": lambda: path.write_bytes((b"1.5," * (columns - 1) + b"a\n") * 1000),
        "100 classes": lambda: path.write_bytes(
            b"".join(cells + b"c%d\n" % each for each in range(classes)) * 9000
        ),
        "200 MB": lambda: write_swollen_workbook(path),
    }
    print("\n| Limit | Refused in | Memory added |\n|---|---|---|")
    for limit, write in cases.items():
        write()
        seconds, memory, refusal = apart(load, path, 1)
        if limit not in refusal:
            raise SystemExit(f"The limit of {limit} was not named: {refusal!r}")
        name = f"{limit}, unpacked" if "unpacks" in refusal else limit
        print(f"| {name} | {seconds:.2f} s | {memory:,.0f} MB |")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        print_speeds(Path(folder, "table.csv"))
        print_memory(Path(folder, "table.csv"))
        print_refusals(Path(folder, "table.csv"))


if __name__ == "__main__":
    main()
