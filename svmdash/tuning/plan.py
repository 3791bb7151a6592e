"""How many rows and threads a sweep can use within its share of the memory budget."""

from dataclasses import dataclass

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.errors import InputError
from svmdash.runtime import memory
from svmdash.runtime.memory import MB
from svmdash.runtime.pool import CORES
from svmdash.svm.smo import MAX_COPIED_ROWS
from svmdash.tuning.spec import ModelSpec

MAX_EXACT_ROWS = 10_000
SAMPLE_ROWS = 3_000
_MIN_SAMPLE_ROWS = 100
_SMALL_ENOUGH_TO_OVERLAP = 64 * MB


@dataclass(frozen=True)
class SweepPlan:
    rows: int
    n_workers: int
    """Fits that run at once, each with a Gram matrix of its own."""
    stages: int
    """Matrices of comparisons that are held at once."""
    size: int
    note: str | None


def plan_sweep(
    data: Dataset, spec: ModelSpec, training_share: float, folds: int, Cs: int, values: int
) -> SweepPlan:
    classes = len(data.classes)
    pair_share = float(np.sort(data.class_sizes)[-2:].sum() / len(data)) if classes > 2 else 0.0
    if spec.text is None:
        row_size = 8 * 3 * spec.preprocessing.width(data)
    else:
        row_size = 48 * int(data.features[spec.text].str.len().sum()) // len(data)

    def sizes(rows: int) -> tuple[float, float, float]:
        """Of the records, of each stage and of each lane."""
        training = training_share * rows
        gram = 4 * training * rows
        records = folds * Cs * values * (48 * classes + 32 + rows * max(1 - training_share, 1 / rows))
        stage = (4 * rows**2 if spec.kernel.reads_substrings else gram) + row_size * rows
        copies = 4 * min(training, MAX_COPIED_ROWS) ** 2 + 4 * (pair_share * training) ** 2
        temporaries = min(8 * rows**2, 12 * MB) + (row_size + Cs * (classes + 48)) * rows
        return records + 16 * folds * rows, stage, (gram if spec.kernel.axis else 0) + copies + temporaries

    allowance = memory.allowance()
    rows = len(data) if len(data) <= MAX_EXACT_ROWS else SAMPLE_ROWS
    wanted = rows
    while sum(sizes(rows)) > allowance:
        rows = int(rows * 0.97)
        if rows < min(_MIN_SAMPLE_ROWS, wanted):
            raise InputError(
                f"This sweep does not fit in the memory budget of {memory.budget() // MB:,} MB. "
                "Use fewer columns, folds or grid values, or raise SVMDASH_MEMORY_MB."
            )

    records, stage, lane = sizes(rows)
    # A kernel with no setting has one fit for each stage, so each lane needs a stage too.
    shared, each = (stage, lane) if values > 1 or spec.kernel.reads_substrings else (0.0, stage + lane)
    n_workers = max(1, min(CORES, int((allowance - records - shared) // each)))
    spare = min(allowance - records - n_workers * lane, _SMALL_ENOUGH_TO_OVERLAP)
    stages = min(max(1 if shared else n_workers, int(spare // stage)), max(folds, values))
    size = int(records + stages * stage + n_workers * lane)
    return SweepPlan(
        rows, n_workers, stages, size, None if rows == len(data) else _why_sampled(data, rows, wanted)
    )


def _why_sampled(data: Dataset, rows: int, wanted: int) -> str:
    reason = (
        f"to stay within the memory budget of {memory.budget() // MB:,} MB"
        if rows < wanted
        else f"as the table has over {MAX_EXACT_ROWS:,}"
    )
    return (
        f"Tuned on a stratified sample of {rows:,} of the {len(data):,} rows, {reason}. Each sampled "
        "row is weighted by the rows that it stands for, so C applies to the whole table as it is."
    )
