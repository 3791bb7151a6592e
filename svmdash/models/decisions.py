"""Adding to a fitted model what decisions need: probabilities, costs, and typical rows to compare with."""

from collections.abc import Callable
from copy import copy
from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.models.calibrated import CalibratedSVM, with_calibration
from svmdash.models.costs import Costs, cost_of_each_class
from svmdash.models.out_of_fold import OutOfFold, out_of_fold
from svmdash.runtime.progress import Progress

_BACKGROUND_ROWS = 200
_MIN_BACKGROUND_ROWS = 50
_BACKGROUND_CELLS = 200_000


def with_decisions(
    model: Pipeline,
    data: Dataset,
    refit: Callable[..., Pipeline],
    *,
    probability: bool = False,
    costs: Costs | None = None,
    progress: Progress | None = None,
) -> Pipeline:
    """Finish a model that was fitted on `data`. `refit` fits it on other rows, without probabilities."""
    model.background_ = background_of(data)
    if not probability and costs is None:
        return model
    cost_of_each_class(data.classes, costs)  # Wrong costs are refused before the slow part.
    return calibrated(model, out_of_fold(data, refit, progress=progress), costs)


def calibrated(model: Pipeline, scored: OutOfFold, costs: Costs | None = None) -> Pipeline:
    """Return a copy of a fitted model that has `predict_proba` and these costs. No SVM is fitted again."""
    slopes, intercepts = scored.calibration
    return with_calibration(
        without_calibration(model)[0],
        slopes=slopes.tolist(),
        intercepts=intercepts.tolist(),
        costs=None if costs is None else cost_of_each_class(scored.classes, costs).tolist(),
    )


def without_calibration(model: Pipeline) -> tuple[Pipeline, dict[str, Any]]:
    """Return the plain model, and the keywords with which `with_calibration` restores any that it had."""
    name, last = model.steps[-1]
    if not isinstance(last, CalibratedSVM):
        return model, {}
    plain = copy(model)
    plain.steps = [*model.steps[:-1], (name, last.svm_)]
    return plain, {"slopes": last.slopes, "intercepts": last.intercepts, "costs": last.costs}


def background_of(data: Dataset) -> pd.DataFrame:
    """Return some rows, with the classes in proportion, that explanations take as typical."""
    count = np.clip(_BACKGROUND_CELLS // data.features.shape[1], _MIN_BACKGROUND_ROWS, _BACKGROUND_ROWS)
    count = min(count, len(data))
    rng = np.random.default_rng(0)
    by_class = np.lexsort((rng.random(len(data)), data.codes))
    rows = by_class[((np.arange(count) + 0.5) * len(data) / count).astype(int)]
    return data.features.iloc[rng.permutation(rows)].reset_index(drop=True)
