"""From starting the server to the first chart in Chromium, with nothing compiled and with everything.

`python -m benchmarks.launch FOLDER` also times the checkout in that folder, in turns with this one.
"""

import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Browser, sync_playwright

from benchmarks.common import print_table
from tests.browser.driver import ROOT, Visitor, launch, serving

REPEATS = 3
IDLE_PERCENT = 10
HOME = "/"
HEATMAP = "/bias_variance"
_IS_DRAWN = {
    HOME: """() => document.querySelector('[data-chart="boundary"] .svm-plot .scatterlayer path')""",
    HEATMAP: """() => {
      const plot = document.querySelector('[data-chart="validation"] .svm-plot');
      return plot?.querySelector(".heatmaplayer image") && plot.data[0].z.flat().every(Number.isFinite);
    }""",
}


def seconds_to_chart(browser: Browser, checkout: Path, path: str, compiled: str) -> float:
    """Time a new server and a browser with an empty cache. `compiled` is the folder for numba's cache."""
    start = time.perf_counter()
    with serving(folder=checkout, NUMBA_CACHE_DIR=compiled) as server:
        visitor = Visitor(browser, server.url)
        visitor.page.goto(server.url + path)
        visitor.page.wait_for_function(_IS_DRAWN[path], polling=50, timeout=300_000)
        seconds = time.perf_counter() - start
        # Compiling goes on behind the chart, and must not run into the next timing.
        visitor.open(HEATMAP)
        visitor.context.close()
        wait_until_idle(psutil.Process(server.process.pid))
    return seconds


def wait_until_idle(server: psutil.Process) -> None:
    while server.cpu_percent(interval=0.5) > IDLE_PERCENT or server.children():
        pass


def main(other: Path | None = None) -> None:
    checkouts = {"This checkout": ROOT} | ({other.name: other} if other else {})
    times = defaultdict(list)
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for _ in range(REPEATS):
            for name, checkout in checkouts.items():
                for path in (HOME, HEATMAP):
                    with tempfile.TemporaryDirectory() as compiled:
                        for state in ("cold", "compiled"):
                            times[name, path, state].append(
                                seconds_to_chart(browser, checkout, path, compiled)
                            )

    def row(name: str, path: str, title: str) -> list[str]:
        cold = median(times[name, path, "cold"])
        compiled = median(times[name, path, "compiled"])
        return [name, title, f"{cold:.1f} s", f"{compiled:.1f} s", f"{cold / compiled:.2f}×"]

    titles = {HOME: "The home page's chart", HEATMAP: "The whole heatmap"}
    rows = [row(name, path, title) for name in checkouts for path, title in titles.items()]
    print_table(["Server", "Until", "Nothing compiled", "Compiled", "Ratio"], rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
