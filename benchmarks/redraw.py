"""From an input in Chromium until the chart and its read-outs have been painted."""

from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.common import print_table
from tests.browser.driver import Visitor, launch, serving

_TIMED = """async ([label, chart]) => {
  const stage = document.querySelector(".svm-stage");
  const target = stage.querySelector(
    label ? `[aria-label="${label}"]` : `[data-chart="${chart}"] .svm-canvas`);
  const press = (key) => target.dispatchEvent(new KeyboardEvent("keydown", { key }));
  if (!label) press("n");
  const times = [];
  for (let turn = 0; turn < 21; turn++) {
    const done = new Promise((resolve) => {
      const observer = new MutationObserver(
        () => stage.dataset.busy === "false" && (observer.disconnect(), resolve()));
      observer.observe(stage, { attributeFilter: ["data-drawn"] });
    });
    const start = performance.now();
    if (label) {
      target.value = Number(target.min) + (target.max - target.min) * (0.2 + ((turn * 0.27) % 0.7));
      target.dispatchEvent(new Event("input"));
    } else {
      press(turn % 8 < 4 ? "ArrowLeft" : "ArrowRight");
    }
    await done;
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    times.push(performance.now() - start);
    await new Promise((resolve) => setTimeout(resolve, 120));
  }
  return times;
}"""
_DRAG = """async () => {
  const stage = document.querySelector(".svm-stage"), slider = stage.querySelector('[aria-label="C"]');
  const [drawn, start] = [Number(stage.dataset.drawn), performance.now()];
  while (performance.now() - start < 3000) {
    slider.value = -2 + (performance.now() - start) / 600;
    slider.dispatchEvent(new Event("input"));
    await new Promise(requestAnimationFrame);
  }
  return (Number(stage.dataset.drawn) - drawn) / 3;
}"""
CASES = [
    ("Home: σ", "/?", "σ", None),
    ("Cost curves: C", "/cost?", "C", None),
    ("The objective: C", "/cost?view=objectives", "C", None),
    ("Against logistic regression: C", "/cost?view=logistic", "C", None),
    ("Convexity: C", "/cost?view=convexity", "C", None),
    ("Margin: C", "/margin?", "C", None),
    ("Margin: a point", "/margin?", None, "margin"),
    ("One outlier: C", "/margin?view=outlier", "C", None),
    ("Beat the solver: a handle", "/margin?view=beat", None, "hand"),
    ("Landmarks: σ", "/kernels?", "σ", None),
    ("Landmarks: a landmark", "/kernels?", None, "landmarks"),
    ("Lift: C (3-D, no GPU)", "/kernels?view=lift", "C", None),
    ("Polynomial terms: C", "/kernels?view=terms&terms=x1~x2~x1x1x1", "C", None),
    ("Every row a landmark: σ", "/kernels?view=every_row&count=2000", "σ", None),
    ("Gram matrix: σ", "/kernels?view=gram", "σ", None),
    ("Heatmap: a cell", "/bias_variance?", None, "validation"),
]


def main() -> None:
    with sync_playwright() as playwright, serving() as server:
        visitor = Visitor(launch(playwright), server.url)

        def row(name: str, path: str, label: str | None, chart: str | None) -> list[str]:
            cells = []
            for rows in (300, 2000):
                times = visitor.open(f"{path}&data=moons&rows={rows}").page.evaluate(_TIMED, [label, chart])
                cells.append(f"{median(times):.0f} ms ({times[0]:.0f})")
            return [name, *cells]

        print_table(["Median (first move)", "300 rows", "2,000 rows"], (row(*case) for case in CASES))
        for page in ("margin", "cost", ""):
            rate = visitor.open(f"/{page}?data=moons").page.evaluate(_DRAG)
            print(f"Dragging C on /{page}, 300 rows: {rate:.0f} redraws a second")
