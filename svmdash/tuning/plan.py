"""This module works out how many rows and threads a sweep can use within its share of the memory budget."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.errors import InputError
from svmdash.runtime import memory
from svmdash.runtime.memory import MB
from svmdash.runtime.pool import CORES
from svmdash.svm.scoring import CLASSES_IN_A_GROUP
from svmdash.svm.workspace import rows_copied
from svmdash.tuning.folds import Splits
from svmdash.tuning.spec import ModelSpec
from svmdash.wording import joined, tr

MAX_EXACT_ROWS = 10_000
SAMPLE_ROWS = 3_000
_MIN_SAMPLE_ROWS = 100
_SMALL_ENOUGH_TO_OVERLAP = 64 * MB
_LARGEST_EXACT_SWEEP = 1_140 * MB
"""This is more than other jobs may take, so that `MAX_EXACT_ROWS` rows can use two cores."""


class SweepShape(NamedTuple):
    training_share: float
    folds: int
    Cs: int
    values: int

    @classmethod
    def of(cls, data: Dataset, splits: Splits, Cs: int, values: int) -> "SweepShape":
        if isinstance(splits, int):
            return cls(1 - 1 / splits, splits, Cs, values)
        return cls(max(len(train) for train, _ in splits) / len(data), len(splits), Cs, values)


@dataclass(frozen=True)
class SweepPlan:
    n_workers: int
    """This many fits run at once, each with a Gram matrix of its own."""
    stages: int
    """This many matrices of comparisons are held at once."""
    size: int


def rows_to_tune_on(table_rows: int) -> int:
    """Return the number of rows in a table's first grid, if memory allows."""
    return table_rows if table_rows <= MAX_EXACT_ROWS else SAMPLE_ROWS


def can_hold_gram(rows: int) -> bool:
    """Say whether `SVC` can be fitted with a kernel function, whose whole Gram matrix it holds."""
    return gram_size(rows) <= memory.allowance()


def gram_size(rows: int) -> int:
    return 16 * rows**2


def rows_within_budget(data: Dataset, spec: ModelSpec, shape: SweepShape, wanted: int) -> int:
    needs = _Needs(data, spec, shape)
    rows = wanted
    while sum(needs.sizes(rows)) > memory.allowance():
        rows = int(rows * 0.97)
        if rows < min(_MIN_SAMPLE_ROWS, wanted):
            raise InputError(
                tr(
                    "This sweep does not fit in the memory budget of {budget:,} MB. "
                    "Use fewer columns, folds or grid values, or raise SVMDASH_MEMORY_MB.",
                    budget=memory.budget() // MB,
                )
            )
    return rows


def plan_sweep(data: Dataset, spec: ModelSpec, shape: SweepShape, rows: int) -> SweepPlan:
    records, stage, worker = _Needs(data, spec, shape).sizes(rows)
    allowance = memory.allowance(_LARGEST_EXACT_SWEEP) if rows == len(data) else memory.allowance()
    room = allowance - records
    if shape.values > 1 or spec.kernel.reads_substrings:
        n_workers = int(np.clip((room - stage) // worker, 1, CORES))
        least_stages = 1
    else:
        # There is one fit for each stage, so each worker needs a stage too.
        n_workers = int(np.clip(room // (stage + worker), 1, CORES))
        least_stages = n_workers
    spare = min(room - n_workers * worker, _SMALL_ENOUGH_TO_OVERLAP)
    stages = min(max(least_stages, int(spare // stage)), max(shape.folds, shape.values))
    return SweepPlan(n_workers, stages, size=int(records + stages * stage + n_workers * worker))


def why_sampled(rows: int, table_rows: int) -> tuple[str, ...]:
    """Return a note if a grid has fewer rows than its table."""
    if rows == table_rows:
        return ()
    if rows < rows_to_tune_on(table_rows):
        reason = tr(
            "Tuned on a stratified sample of {rows:,} of the {total:,} rows, to stay within the memory "
            "budget of {budget:,} MB.",
            rows=rows,
            total=table_rows,
            budget=memory.budget() // MB,
        )
    else:
        reason = tr(
            "Tuned on a stratified sample of {rows:,} of the {total:,} rows, as the table has "
            "over {limit:,}.",
            rows=rows,
            total=table_rows,
            limit=MAX_EXACT_ROWS,
        )
    weighting = tr(
        "Each sampled row is weighted by the rows that it stands for, so C applies to the whole "
        "table as it is."
    )
    return (joined([reason, weighting]),)


class _Needs:
    """This estimates the bytes that a sweep takes."""

    def __init__(self, data: Dataset, spec: ModelSpec, shape: SweepShape) -> None:
        self.spec = spec
        self.shape = shape
        self.classes = len(data.classes)
        self.pair_share = float(np.sort(data.class_sizes)[-2:].sum() / len(data)) if self.classes > 2 else 0.0
        if spec.text is None:
            self.row_size = 8 * 3 * spec.preprocessing.width(data)
        else:
            self.row_size = 48 * int(data.features[spec.text].str.len().sum()) // len(data)

    def sizes(self, rows: int) -> tuple[float, float, float]:
        """Return the size of the records, of each stage and of each worker."""
        training_share, folds, Cs, values = self.shape
        training = training_share * rows
        gram = 4 * training * rows
        record = 48 * self.classes + 32 + max(rows - training, 1)
        stage = 4 * rows**2 if self.spec.kernel.reads_substrings else gram
        copies = 4 * (rows_copied(int(training)) ** 2 + (self.pair_share * training) ** 2)
        moves = 8 * Cs * min(self.classes - 1, CLASSES_IN_A_GROUP) * training
        temporaries = min(8 * rows**2, 12 * MB) + (self.row_size + Cs * (self.classes + 48)) * rows
        worker = max(
            copies + moves + temporaries, self.spec.preprocessing.learning_size(rows, self.row_size // 24)
        )
        if self.spec.kernel.axis is not None:
            worker += gram
        return folds * (Cs * values * record + 16 * rows), stage + self.row_size * rows, worker
