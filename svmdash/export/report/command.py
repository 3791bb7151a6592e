"""`svmdash FILE --report OUT.html`: tune, test and explain a model with no server."""

import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path
from typing import Any

from svmdash.data.dataset import Dataset
from svmdash.errors import InputError
from svmdash.export.report.document import report_html
from svmdash.export.report.sections import headline
from svmdash.io.loading import load
from svmdash.models.testing import score_on_test
from svmdash.runtime.progress import Progress
from svmdash.studies.model.analysis import Analysis
from svmdash.studies.model.decision import Decision
from svmdash.studies.model.findings import Search, Tested, gather_findings
from svmdash.tuning.tune import tune
from svmdash.wording import quoted, tr

_REDRAW_SECONDS = 0.2
_LINE_WIDTH = 78


def write_report(file: Path, label: str | None, out: Path) -> None:
    """Make the report that the app gives for this file under its default settings."""
    if out.suffix.lower() not in (".html", ".htm"):
        raise InputError(tr("The report's name must end in .html, so that no table is written over."))
    if out.is_dir() or not out.parent.is_dir() or out.resolve() == file.resolve():
        raise InputError(tr("The report cannot be written to {path}. Choose another place.", path=str(out)))
    _say(tr("Reading {name}", name=quoted(file.name)))
    data = load(file, label)
    for note in data.notes:
        _say(f"  {note}")
    train, test = data.split()
    run = _Steps()
    grid = run(tr("Trying kernels and their settings"), tune, train)
    analysis = Analysis(run, train, grid.best, Decision.checked(train))
    tested = None
    if len(test):
        positive = analysis.decision.positive_class(train)
        scores = run(
            tr("Predicting the test rows"), score_on_test, analysis.model(train), test, positive=positive
        )
        tested = Tested(scores, looks=1)
    search = Search(grid, grid.trials, chosen_grid=grid, chosen_cell=grid.best_cell, is_picked=False, seed=0)
    findings = gather_findings(analysis, data, search, tested)
    try:
        out.write_text(report_html(findings), encoding="utf-8")
    except OSError as error:
        raise InputError(tr("The report could not be written: {reason}.", reason=error.strerror)) from error
    _say(headline(findings))
    _say(tr("Wrote {path}", path=str(out)))


class _Steps:
    """This runs each step once, and shows its progress in the terminal."""

    def __init__(self) -> None:
        self._results: dict[tuple[object, ...], Any] = {}

    def __call__(self, activity: str, function: Callable[..., Any], /, *args: Any, **keywords: Any) -> Any:
        # One model is analysed, so the rows and the column are all that two calls can differ in.
        key = (function, *(getattr(each, "digest", each) for each in args if isinstance(each, Dataset | str)))
        if key not in self._results:
            self._results[key] = _with_progress(activity, partial(function, *args, **keywords))
        return self._results[key]


def _with_progress(activity: str, work: Callable[..., Any]) -> Any:
    progress = Progress()
    start = time.monotonic()
    is_terminal = sys.stderr.isatty()
    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(work, progress=progress)
        try:
            while not wait([job], _REDRAW_SECONDS).done:
                if is_terminal:
                    line = f"{progress.share_done:4.0%} {progress.activity or activity}"
                    _say(line[:_LINE_WIDTH].ljust(_LINE_WIDTH), end="\r")
        except KeyboardInterrupt:
            progress.stop()
            raise
    if is_terminal:
        _say(" " * _LINE_WIDTH, end="\r")
    result = job.result()
    _say(tr("{activity} ({seconds:.1f} s)", activity=activity, seconds=time.monotonic() - start))
    return result


def _say(text: str, end: str = "\n") -> None:
    # A table's own text must not reach the terminal as control codes.
    printable = "".join(letter for letter in text if letter.isprintable())
    print(printable, end=end, file=sys.stderr, flush=True)
