"""Which columns a model relies on, measured without the test part."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind
from svmdash.errors import InputError
from svmdash.models.fit import fit
from svmdash.models.importance import ColumnImportance, column_importance
from svmdash.models.out_of_fold import FOLDS
from svmdash.runtime.progress import Progress
from svmdash.tuning.metrics import default_metric
from svmdash.wording import tr

_ENOUGH_ROWS = 1000
_MAX_COLUMNS_FOR_MORE_FOLDS = 200
_SECONDS_A_DAY = 86_400


def out_of_fold_importance(train: Dataset, settings: dict[str, Any], progress: Progress) -> ColumnImportance:
    """Measure importance on folds that the model was fitted without. A large table needs only one."""
    parts = train.parts(FOLDS, 0)
    usable = []
    for part in np.unique(parts):
        held, rest = set(train.codes[parts == part]), set(train.codes[parts != part])
        if len(held) > 1 and held <= rest:
            usable.append(part)
    if not usable:
        raise InputError(tr("There are too few rows of the smaller classes to make folds. Add more rows."))
    is_wide = train.features.shape[1] > _MAX_COLUMNS_FOR_MORE_FOLDS
    usable = usable[: 1 if is_wide else int(np.ceil(_ENOUGH_ROWS * FOLDS / len(train)))]
    metric = "roc_auc" if len(train.classes) == 2 else default_metric(train)
    found = []
    for number, part in enumerate(usable):
        step = progress.step(number, len(usable))
        model = fit(train.take(np.flatnonzero(parts != part)), **settings, progress=step.step(0, 2))
        rows = train.take(np.flatnonzero(parts == part))
        found.append(column_importance(model, rows, metric=metric, progress=step.step(1, 2)))
    return _pooled(found, len(train))


def _pooled(folds: list[ColumnImportance], table_rows: int) -> ColumnImportance:
    """Return the mean over folds. They share no scored row, so their variances add."""
    by_column = pd.concat([fold.table for fold in folds]).groupby(level=0, sort=False)
    table = by_column.mean()
    variance = sum((fold.table["high"] - fold.table["importance"]) ** 2 for fold in folds)
    reach = variance**0.5 / len(folds)
    table = table.assign(low=table["importance"] - reach, high=table["importance"] + reach)
    rows = sum(fold.rows for fold in folds)
    return replace(
        folds[0],
        table=table.sort_values(["importance", "margin"], ascending=False),
        score=float(np.mean([fold.score for fold in folds])),
        rows=rows,
        is_sampled=rows < table_rows,
    )


def clear_columns(found: ColumnImportance) -> list[str]:
    """Return the columns whose whole interval is above zero, the most important first."""
    return found.table.index[found.table["low"] > 0].tolist()


def varied_columns(train: Dataset, found: ColumnImportance) -> list[str]:
    """Return the columns whose effect can be drawn, the most important first."""
    known = train.features.notna().any()
    return [name for name in found.table.index if train.kinds[name] != Kind.TEXT and known[name]]


def shown_value(value: Any, kind: Kind) -> str:
    """Return a feature's value as a person would write it."""
    if pd.isna(value):
        return tr("(blank)")
    if kind == Kind.DATE:
        return str(np.datetime64(round(value * _SECONDS_A_DAY), "s")).removesuffix("T00:00:00")
    if kind == Kind.NUMBER:
        return f"{value:,.0f}" if 1e5 <= abs(value) < 1e15 else f"{value:,.5g}"
    return str(value)
