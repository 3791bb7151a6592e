"""From an input in Chromium until the chart and its read-outs have been painted.

Every slider, every chart with points to drag and every heatmap is found on the pages themselves.
`python -m benchmarks.redraw 300` times only that number of rows, and `300 cost gram` only the views whose
paths hold one of those words.
"""

import sys
from collections.abc import Iterator, Sequence
from statistics import median

from playwright.sync_api import Locator, sync_playwright

from benchmarks.common import print_table
from tests.browser.driver import Visitor, launch, serving
from tests.browser.views import PATHS

ROWS = (300, 2000)
DRAG_SECONDS = 3
_TIMED = """async (target) => {
  const stage = target.closest(".svm-stage");
  const press = (key) => target.dispatchEvent(new KeyboardEvent("keydown", { key }));
  const isSlider = target.type === "range";
  if (!isSlider) press("n");
  const times = [];
  for (let turn = 0; turn < 15; turn++) {
    const answered = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (stage.dataset.busy === "true") return;
        observer.disconnect();
        resolve();
      });
      observer.observe(stage, { attributeFilter: ["data-drawn"] });
    });
    const start = performance.now();
    if (isSlider) {
      target.value = Number(target.min) + (target.max - target.min) * (0.2 + ((turn * 0.27) % 0.7));
      target.dispatchEvent(new Event("input"));
    } else {
      press(turn % 8 < 4 ? "ArrowLeft" : "ArrowRight");
    }
    if (stage.dataset.busy === "false" || !target.isConnected) return [];
    await answered;
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    times.push(performance.now() - start);
    await new Promise((resolve) => setTimeout(resolve, 120));
  }
  return times;
}"""
_DRAG = """async (slider, seconds) => {
  const stage = slider.closest(".svm-stage");
  const drawn = Number(stage.dataset.drawn);
  const start = performance.now();
  for (let share = 0; share < 1; share = (performance.now() - start) / (1000 * seconds)) {
    slider.value = Number(slider.min) + (slider.max - slider.min) * share;
    slider.dispatchEvent(new Event("input"));
    await new Promise(requestAnimationFrame);
  }
  return (Number(stage.dataset.drawn) - drawn) / seconds;
}"""


def redraws_a_second(slider: Locator) -> float:
    return float(slider.evaluate(_DRAG, DRAG_SECONDS))


def handles(visitor: Visitor) -> Iterator[tuple[str, Locator]]:
    """Yield the name of each thing in the open view that can be moved, and where it is."""
    names = "(nodes, key) => nodes.map(node => node.dataset[key])"
    for name in visitor.page.locator(".svm-slider:visible").evaluate_all(names, "control"):
        yield name, visitor.page.locator(f'[data-control="{name}"] [type="range"]')
    for name in visitor.page.locator('.svm-chart:has([role="application"])').evaluate_all(names, "chart"):
        yield f"{name} chart", visitor.page.locator(f'[data-chart="{name}"] .svm-canvas')


def time_view(visitor: Visitor, path: str, rows: int) -> dict[str, str]:
    visitor.open(f"{path}&data=moons&rows={rows}")
    is_solid = visitor.page.locator(".gl-container canvas").count() > 0
    cells = {}
    for name, target in handles(visitor):
        if target.count() and (times := target.evaluate(_TIMED)):
            title = f"{name} (3-D)" if is_solid else name
            cells[title] = f"{median(times):.0f} ms ({times[0]:.0f})"
    return cells


def table_rows(visitor: Visitor, sizes: Sequence[int], paths: Sequence[str]) -> Iterator[list[str]]:
    for path in paths:
        columns = [time_view(visitor, path, rows) for rows in sizes]
        for name in columns[0]:
            yield [f"{path}: {name}", *(column.get(name, "") for column in columns)]


def main(sizes: Sequence[int] = ROWS, words: Sequence[str] = ()) -> None:
    paths = [path for path in PATHS if not words or any(word in path for word in words)]
    with sync_playwright() as playwright, serving() as server:
        visitor = Visitor(launch(playwright), server.url)
        print_table(
            ["Median (first move)", *(f"{rows:,} rows" for rows in sizes)], table_rows(visitor, sizes, paths)
        )
        if words:
            return
        for page in ("margin", "cost", ""):
            visitor.open(f"/{page}?data=moons&rows=300")
            rate = redraws_a_second(visitor.page.locator('[data-control="C"] [type="range"]'))
            print(f"Dragging C on /{page}, 300 rows: {rate:.0f} redraws a second")


if __name__ == "__main__":
    numbers = [int(word) for word in sys.argv[1:] if word.isdigit()]
    main(numbers or ROWS, [word for word in sys.argv[1:] if not word.isdigit()])
