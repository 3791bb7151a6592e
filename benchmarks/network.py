"""The app under plain `streamlit run`, seen through a slow network: 150 ms there and back, and 2 Mbit/s."""

import sys
import time

from playwright.sync_api import sync_playwright

from benchmarks.common import print_table
from benchmarks.redraw import DRAG_SECONDS, redraws_a_second
from tests.browser.driver import Visitor, launch, serving
from tests.browser.proxy import Proxy

ROUND_TRIP_SECONDS = 0.15
BYTES_A_SECOND = 2_000_000 / 8
STREAMLIT_RUN = (sys.executable, "-m", "streamlit", "run", "streamlit_app.py")
FLAGS = ("--server.address=127.0.0.1", "--server.port={port}", "--server.headless=true")
DRAGS = ("/?", "/cost?", "/margin?", "/kernels?", "/kernels?view=gram")


def first_chart(visitor: Visitor, proxy: Proxy) -> list[str]:
    """Return the time and the bytes that it takes to open the home page in a new tab."""
    visitor.page.close()
    visitor.page = visitor.context.new_page()
    start = time.perf_counter()
    before = proxy.bytes_down
    visitor.page.goto(proxy.url, wait_until="commit")
    visitor.page.locator(".svm-plot .point").first.wait_for(state="attached")
    cells = [f"{time.perf_counter() - start:.1f} s", f"{(proxy.bytes_down - before) / 1000:,.0f} kB"]
    visitor.settle()
    return cells


def dragging(visitor: Visitor, proxy: Proxy, path: str) -> list[str]:
    visitor.open(f"{path}&data=moons&rows=300")
    slider = visitor.page.locator('.svm-stage [type="range"]:visible').first
    name = f"{path.rstrip('?')}: {slider.get_attribute('aria-label')}"
    before = proxy.bytes_down
    rate = redraws_a_second(slider)
    each = (proxy.bytes_down - before) / max(rate * DRAG_SECONDS, 1)
    return [name, f"{rate:.1f}", f"{each / 1000:.1f} kB"]


def main() -> None:
    with sync_playwright() as playwright, serving(*STREAMLIT_RUN, *FLAGS) as server:
        browser = launch(playwright)
        # The server's own start is not the network's doing.
        Visitor(browser, server.url).open("/").context.close()
        with Proxy(server.url, ROUND_TRIP_SECONDS, BYTES_A_SECOND) as proxy:
            visitor = Visitor(browser, proxy.url)
            visits = ([name, *first_chart(visitor, proxy)] for name in ("Empty cache", "Second visit"))
            print_table(["First chart", "Time", "Downloaded"], visits)
            drags = (dragging(visitor, proxy, path) for path in DRAGS)
            print_table(["Dragging, 300 rows", "Frames a second", "Each frame"], drags)
