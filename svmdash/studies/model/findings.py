"""Everything that a report says about one model. None of it is a row of the table."""

from contextlib import suppress
from dataclasses import dataclass

import pandas as pd

from svmdash.data.dataset import Dataset
from svmdash.data.leakage import leak_warnings
from svmdash.errors import InputError
from svmdash.models.effects import PartialDependence, strongest_words
from svmdash.models.importance import ColumnImportance
from svmdash.models.out_of_fold import OutOfFold
from svmdash.models.raw_frames import columns_read_by
from svmdash.models.testing import HeldOutScores
from svmdash.runtime.progress import Progress
from svmdash.studies.model.analysis import Analysis
from svmdash.studies.model.decision import Decision
from svmdash.studies.model.reasons import varied_columns
from svmdash.tuning.grid import Cell, Grid
from svmdash.wording import tr

_EFFECTS = 4
MIN_ROWS_TO_NAME = 5
"""A word or a category in fewer rows than this could point to one row."""


@dataclass(frozen=True, eq=False)
class Search:
    """This says how the model was chosen."""

    grid: Grid
    """The heatmap shows this."""
    trials: tuple[Grid, ...]
    chosen_grid: Grid
    chosen_cell: Cell
    is_picked: bool
    seed: int


@dataclass(frozen=True, eq=False)
class Tested:
    scores: HeldOutScores
    looks: int
    """This many different models have been scored on these rows, this one included."""
    file: str | None = None
    """The rows came from this file, and not from the table."""
    shared_rows: int = 0


@dataclass(frozen=True, eq=False)
class Findings:
    data: Dataset
    train: Dataset
    search: Search
    decision: Decision
    columns: list[str]
    """The model reads these."""
    leaks: list[str]
    model_notes: tuple[str, ...]
    scored: OutOfFold
    importance: ColumnImportance | None
    effects: list[PartialDependence]
    words: pd.DataFrame | None
    tested: Tested | None

    @property
    def grid(self) -> Grid:
        return self.search.grid


def gather_findings(analysis: Analysis, data: Dataset, search: Search, tested: Tested | None) -> Findings:
    train = analysis.train
    svm = analysis.svm(train)
    read = columns_read_by(svm)
    importance = None
    effects = []
    words = None
    if search.grid.spec.kernel.reads_text:
        table = analysis.run(tr("Weighing the words"), strongest_words, svm, train).table
        words = table[table["texts"] >= MIN_ROWS_TO_NAME]
    else:
        with suppress(InputError):  # The report says that there are too few rows.
            importance = analysis.importance()
    if importance is not None:
        effects = [analysis.effect_of(name) for name in varied_columns(train, importance)[:_EFFECTS]]
    return Findings(
        data=data,
        train=train,
        search=search,
        decision=analysis.decision,
        columns=[name for name in data.features.columns.tolist() if name in read],
        leaks=analysis.run(tr("Looking for leaks"), _leaks, data),
        model_notes=svm.notes_,
        scored=analysis.scored(train),
        importance=importance,
        effects=effects,
        words=words,
        tested=tested,
    )


def _leaks(data: Dataset, progress: Progress) -> list[str]:
    progress.check()
    return list(leak_warnings(data))
