"""Heavy loads on a server with the memory budget of a 690 MB host, while a bystander moves a slider.

`python -m benchmarks.room drag stop` runs only the loads that are named.
"""

import asyncio
import itertools
import sys
import threading
import time
from collections.abc import Awaitable, Callable

import numpy as np
import pandas as pd
import psutil

from benchmarks.common import print_table
from benchmarks.guest import SMALL_HOST, Guest, visiting
from tests.browser.driver import Server, serving

CROWD = 30
SECONDS = 15
GIVE_UP_SECONDS = 90


def table_of(rows: int, columns: int = 20, classes: int = 2, digits: int = 4, seed: int = 0) -> bytes:
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(rows, columns))
    signal = points[:, 0] * points[:, 1] + points[:, 2] + rng.normal(size=rows)
    label = "class " + pd.Series(pd.qcut(signal, classes, labels=False)).astype(str)
    return pd.DataFrame(points.round(digits)).add_prefix("x").assign(label=label).to_csv(index=False).encode()


def has_whole_heatmap(guest: Guest) -> bool:
    figures = [chart["figure"] for chart in guest.scene["charts"] if chart["spec"]["name"] == "validation"]
    return bool(figures) and None not in itertools.chain(*figures[0]["data"][0]["z"])


async def drag(server: Server) -> str:
    async def one(number: int) -> int:
        async with visiting(server.url, "", "data=moons&rows=2000") as guest:
            until = time.perf_counter() + SECONDS
            for moves in itertools.count():
                if time.perf_counter() > until:
                    break
                await guest.act(sigma=round(0.2 + 0.01 * number + 0.05 * moves, 2))
            return moves

    moves = await asyncio.gather(*(one(number) for number in range(CROWD)))
    return f"{sum(moves) / SECONDS:.0f} redraws a second in all"


async def uploads(server: Server) -> str:
    contents = [table_of(6500, seed=seed) for seed in range(CROWD)]
    seen: list[float | None] = []

    async def one(content: bytes) -> None:
        async with visiting(server.url, "bias_variance") as guest:
            start = time.perf_counter()
            await guest.upload(content)
            while guest.scene["progress"] and not has_whole_heatmap(guest):
                await guest.poll()
            seen.append(time.perf_counter() - start if "data=upload" in guest.query else None)
            # Everybody stays, with their work going on, until the last has a heatmap and a while longer.
            while guest.scene["progress"] and (len(seen) < CROWD or time.perf_counter() < start + 30):
                await guest.poll()

    await asyncio.gather(*(one(content) for content in contents))
    times = [each for each in seen if each is not None]
    return f"{len(times)} of {CROWD} have a whole heatmap, the last after {max(times):.1f} s"


async def one_file(server: Server, content: bytes, page: str, view: str) -> str:
    async with visiting(server.url, page, f"view={view}&kernel=gaussian") as guest:
        start = time.perf_counter()
        await guest.upload(content)
        size = f"{len(content) / 1e6:.0f} MB"
        if "data=upload" not in guest.query:
            return f"{size}: refused"
        while guest.scene["progress"] and time.perf_counter() < start + GIVE_UP_SECONDS:
            await guest.poll()
        outcome = (
            "still working" if guest.scene["progress"] else "refused" if guest.scene["problem"] else "done"
        )
        return f"{size}: {outcome} after {time.perf_counter() - start:.0f} s"


async def stop(server: Server) -> str:
    process = psutil.Process(server.process.pid)
    async with visiting(server.url, "model", "view=export&kernel=gaussian&size=3&C=1e9&sigma=20") as guest:
        await guest.upload(table_of(9000, 5))
        while guest.scene["progress"] and "9,000 rows" not in guest.scene["progress"]["activity"]:
            await guest.poll()
        if not guest.scene["progress"]:
            return "the fit ended before it could be stopped"
        await asyncio.sleep(1)
        start = time.perf_counter()
        await guest.act(stop="")
    # The bystander takes a small share of one core, and a fit takes all of one.
    while True:
        ended = time.perf_counter()
        used = sum(process.cpu_times()[:2])
        await asyncio.sleep(0.5)
        if sum(process.cpu_times()[:2]) - used < 0.2:
            return f"work ended within {ended - start:.1f} s of Stop"


LOADS: dict[str, tuple[str, Callable[[Server], Awaitable[str]]]] = {
    "drag": ("30 visitors drag σ at 2,000 rows", drag),
    "uploads": ("30 visitors upload 1 MB each", uploads),
    "wide": (
        "200 × 16,000 columns, to the zip",
        lambda server: one_file(server, table_of(200, 16_000, digits=2), "model", "export"),
    ),
    "long": (
        "300,000 rows, on Curves",
        lambda server: one_file(server, table_of(300_000, 5), "bias_variance", "curves"),
    ),
    "stop": ("C = 1e9 on 9,000 rows, export, Stop", stop),
    "classes": (
        "Resamples with 100 classes",
        lambda server: one_file(server, table_of(2000, 5, classes=100), "bias_variance", "resamples"),
    ),
}


class TreeMemory:
    """This samples the memory of a server and its child processes. Shared pages count once."""

    def __init__(self, server: Server) -> None:
        self.process = psutil.Process(server.process.pid)
        self.peak = 0.0
        threading.Thread(target=self._sample, daemon=True).start()

    def _sample(self) -> None:
        while self.process.is_running():
            try:
                children = sum(
                    child.memory_full_info().uss for child in self.process.children(recursive=True)
                )
                self.peak = max(self.peak, (self.process.memory_info().rss + children) / 1e6)
            except psutil.Error:
                pass  # A process ended while it was being measured.
            time.sleep(0.02)


async def with_a_bystander(
    server: Server, load: Callable[[Server], Awaitable[str]]
) -> tuple[str, list[float]]:
    delays = []
    async with visiting(server.url, "margin", "data=moons") as bystander:
        # The load has its own thread, so that its clients do not hold up the bystander's.
        work = asyncio.create_task(asyncio.to_thread(asyncio.run, load(server)))
        while not work.done():
            start = time.perf_counter()
            await bystander.act(C=1 + len(delays) % 9)
            delays.append(time.perf_counter() - start)
            await asyncio.sleep(0.25)
        return await work, delays


async def warmed_up(server: Server) -> None:
    async with visiting(server.url, "bias_variance") as guest:
        await guest.finish()


def row(name: str) -> list[object]:
    title, load = LOADS[name]
    with serving(**SMALL_HOST) as server:
        memory = TreeMemory(server)
        asyncio.run(warmed_up(server))
        outcome, delays = asyncio.run(with_a_bystander(server, load))
        delay = f"{1000 * np.quantile(delays, 0.95):.0f} ms"
        return [title, outcome, f"{memory.peak:.0f} MB", delay, server.log.count("Traceback")]


def main(names: list[str] | None = None) -> None:
    header = ["Load", "Outcome", "Peak memory", "Bystander's 95th percentile", "Errors"]
    print_table(header, (row(name) for name in names or LOADS))


if __name__ == "__main__":
    main(sys.argv[1:])
