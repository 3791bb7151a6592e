"""Every feature on small and large tables, through Python, the command line and Chromium; and the launch."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

import svmdash
from benchmarks.common import print_table, reference, table, timed
from svmdash.export.bundle import bundle
from svmdash.export.settings import SavedSettings
from svmdash.models.testing import score_on_test
from svmdash.runtime.progress import Progress
from svmdash.studies.bias_variance import resamples
from svmdash.studies.bias_variance.boundaries import Canvas, can_be_drawn
from svmdash.studies.bias_variance.curves import learning_curve
from svmdash.studies.kernels.gallery import gallery
from svmdash.studies.model.comparison import compare_models
from svmdash.studies.plane.projection import plane_of
from tests.browser.driver import QUIET_SECONDS, Visitor, launch, serving

TABLES = [
    "messy/Heart.csv",
    "messy/winequality-red.csv",
    "messy/Telco-Customer-Churn.csv",
    "messy/spam.csv",
    "reference/shuttle.csv",
]


def through_python(path: Path) -> dict[str, float]:
    times = {}

    def step(name: str, work: Callable):
        times[name], result = timed(work)
        return result

    data = step("load", partial(svmdash.load, path))
    train, test = data.split()
    plane = step("2-D view", partial(plane_of, data))
    grid = step("sweep", partial(svmdash.sweep, train))
    best = step("the rest of tune", partial(svmdash.tune, train, first=grid)).best
    cell = grid.best_cell

    def one_cell() -> None:
        resamples.decompose_cells(train, grid, grid.Cs[[cell[0]]], grid.values[[cell[1]]], Progress())
        if can_be_drawn(grid.spec):
            resamples.resampled_boundaries(
                Canvas.of(train, grid.spec), grid.Cs[cell[0]], grid.values[cell[1]], Progress()
            )

    step("learning curve", partial(learning_curve, train, grid, cell, Progress()))
    step("50 resamples of a cell", one_cell)
    step(
        "resamples along both axes",
        partial(resamples.decompose_through, train, grid, grid.Cs[cell[0]], grid.values[cell[1]], Progress()),
    )
    step("gallery", partial(gallery, train, plane, grid.metric, Progress(), text=grid.spec.text))
    step("other models", partial(compare_models, train, grid, Progress()))
    model = step("fit", partial(svmdash.fit, train, **best))
    step("test report", partial(score_on_test, model, test, Progress()))
    step("zip", partial(bundle, data, SavedSettings(best), Progress()))
    return times


def through_the_command_line(path: Path) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "svmdash", path, "--report", Path(folder) / "report.html"]
        return {"--report": timed(partial(subprocess.run, command, check=True, capture_output=True))[0]}


def through_chromium(visitor: Visitor, path: Path) -> dict[str, float]:
    visitor.open("/data")
    steps = {
        "Upload": partial(visitor.upload, path),
        "Margin": partial(visitor.go, "Margin"),
        "Kernels": partial(visitor.go, "Kernels"),
        "Gallery": partial(visitor.tab, "Gallery"),
        "Tune, with the search": partial(visitor.go, "Tune"),
        "Curves": partial(visitor.tab, "Curves"),
        "Resamples": partial(visitor.tab, "Resamples"),
        "Which model?": partial(visitor.go, "Model"),
        "Costs": partial(visitor.tab, "Costs"),
        "What matters": partial(visitor.tab, "What matters"),
        "Test report": lambda: visitor.tab("How good is it?").press("Score on the test part"),
        "Zip": partial(visitor.tab, "Take it away"),
    }
    return {
        name: timed(work)[0] - QUIET_SECONDS * (1 + (name == "Test report")) for name, work in steps.items()
    }


def show(title: str, columns: list[dict[str, float]]) -> None:
    header = [title, *(Path(name).stem for name in TABLES)]
    print_table(header, ([step, *(f"{each[step]:.2f}" for each in columns)] for step in columns[0]))


def main() -> None:
    paths = [reference("iris").parents[1] / name for name in TABLES]
    svmdash.sweep(table("sonar"))
    through_python(paths[0])
    show("Python, seconds", [through_python(path) for path in paths])
    show("Command line, seconds", [through_the_command_line(path) for path in paths])
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as empty:
        browser, start = launch(playwright), time.perf_counter()
        with serving(NUMBA_CACHE_DIR=empty) as server:
            visitor = Visitor(browser, server.url).open("/bias_variance")
            print(f"From the first launch to the default heatmap: {time.perf_counter() - start:.1f} s")
            seconds = (
                timed(partial(Visitor(browser, server.url).open, "/bias_variance?seed=1"))[0] - QUIET_SECONDS
            )
            print(f"A new browser on a warm server, with rows not seen before: {seconds:.1f} s\n")
            show("Chromium, seconds", [through_chromium(visitor, path) for path in paths])
