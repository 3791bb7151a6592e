"""Every feature on small and large tables, through Python, the command line and Chromium.

`python -m benchmarks.features command chromium` runs only the parts that are named.
"""

import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright
from sklearn.exceptions import ConvergenceWarning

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
SMALLEST_AND_LARGEST = [TABLES[0], TABLES[-1]]
"""The command line and the browser repeat Python's work, so two tables show what they add to it."""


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
        "How good is it?": partial(visitor.tab, "How good is it?"),
        "Test report": partial(visitor.press, "Score on the test part"),
        "Zip": partial(visitor.tab, "Take it away"),
    }
    # Each step ends with a wait for the page to stay still, which is no part of it.
    return {name: timed(work)[0] - QUIET_SECONDS for name, work in steps.items()}


def show(title: str, names: Sequence[str], measure: Callable[[Path], dict[str, float]]) -> None:
    columns = [measure(path_of(name)) for name in names]
    header = [title, *(Path(name).stem for name in names)]
    print_table(header, ([step, *(f"{each[step]:.2f}" for each in columns)] for step in columns[0]))


def path_of(name: str) -> Path:
    return reference("iris").parents[1] / name


def in_python() -> None:
    svmdash.sweep(table("sonar"))
    through_python(path_of(TABLES[0]))  # This loads what the library imports late.
    show("Python, seconds", TABLES, through_python)


def on_the_command_line() -> None:
    show("Command line, seconds", SMALLEST_AND_LARGEST, through_the_command_line)


def in_chromium() -> None:
    with sync_playwright() as playwright, serving() as server:
        visitor = Visitor(launch(playwright), server.url).open("/bias_variance")
        show("Chromium, seconds", SMALLEST_AND_LARGEST, partial(through_chromium, visitor))


PARTS = {"python": in_python, "command": on_the_command_line, "chromium": in_chromium}


def main(names: Sequence[str] = ()) -> None:
    for name in names or PARTS:
        PARTS[name]()


if __name__ == "__main__":
    warnings.filterwarnings("ignore", category=ConvergenceWarning)
    main(sys.argv[1:])
