"""This module picks the pipeline for a table's size: an exact SVM where that is quick, else landmarks."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from sklearn.kernel_approximation import Nystroem
from sklearn.pipeline import Pipeline
from sklearn.svm import SVC, LinearSVC

from svmdash.data.dataset import Dataset
from svmdash.models.large_fits import Landmarks
from svmdash.models.midpoint import MidpointSVC
from svmdash.runtime import memory
from svmdash.runtime.memory import MB
from svmdash.runtime.progress import Progress
from svmdash.tuning.plan import MAX_EXACT_ROWS, gram_size
from svmdash.tuning.refits import Refits
from svmdash.tuning.spec import ModelSpec
from svmdash.wording import tr

MAX_LANDMARKS = 1000
_MIN_LANDMARKS = 50
_MAX_WEIGHTS = 2**19
"""This bounds a linear model's weights over all pairs of classes, as the optimiser keeps many copies."""
_MAX_WORK = 1.6e10
"""Work is support vectors × rows × features. LIBSVM gets through about a billion a second."""
_PILOT_ROWS = 2000
_SVC_CACHE = 200 * MB


@dataclass(frozen=True, eq=False)
class FitPlan:
    model: Pipeline
    """The model is not yet fitted."""
    route: Literal["exact", "merged", "linear"]
    size: int
    """Training will take this many bytes."""
    note: str | None = None


def plan_fit(data: Dataset, spec: ModelSpec, C: float, value: Any, progress: Progress) -> FitPlan:
    if spec.text is None:
        width = spec.preprocessing.width(data)
    else:
        width = 3 * int(data.features[spec.text].str.len().sum()) // len(data)
    is_small = len(data) <= MAX_EXACT_ROWS
    rows = len(data) if is_small else len(np.unique(data.row_hashes + data.codes.astype(np.uint64)))
    gram = gram_size(rows) if spec.kernel.needs_whole_gram else 0
    cache = min(_SVC_CACHE, memory.allowance() // 3)
    solver_size = max(gram + min(cache, 4 * rows**2), spec.preprocessing.learning_size(len(data), width))
    size = solver_size + 16 * len(data) * width
    if is_small:
        is_exact = gram <= memory.allowance()
    else:
        is_exact = size <= memory.allowance() and _is_quick(data, spec, C, value, rows, width, progress)
    if not is_exact:
        return _linear_plan(data, spec, C, value, width)

    svm = (SVC if is_small and spec.class_weight is None else MidpointSVC)(
        C=C,
        class_weight=spec.class_weight,
        max_iter=max(100_000, 20 * rows, int(min(3e9 / rows, 5e6) / _pairs(data))),
        cache_size=cache // MB,
        **spec.kernel.svc_options(value),
    )
    model = Pipeline([*spec.steps(value), ("svm", svm)])
    if is_small:
        return FitPlan(model, "exact", size)
    note = tr("Fitted exactly on all {total:,} rows.", total=len(data))
    if rows < len(data):
        note = tr(
            "Fitted exactly on all {total:,} rows, with identical ones merged into {rows:,} weighted rows.",
            total=len(data),
            rows=rows,
        )
    return FitPlan(model, "merged", size, note)


def _pairs(data: Dataset) -> int:
    return len(data.classes) * (len(data.classes) - 1) // 2


def _is_quick(
    data: Dataset, spec: ModelSpec, C: float, value: Any, rows: int, width: int, progress: Progress
) -> bool:
    """Judge from a sample: support vectors at their bound grow with the rows, and the others far slower."""
    if spec.kernel.is_linear:
        return False  # LIBSVM needs millions of steps for it, and its own route is as good.
    pilot = Refits(data, spec, _PILOT_ROWS)
    votes = pilot.fit(pilot.gram(value), np.array([C]), progress)
    bounded = np.count_nonzero(votes.alpha[0] >= 0.999 * C * pilot.weights)
    growth = max(rows / len(pilot.rows), 1)
    support = bounded * growth + (np.count_nonzero(votes.alpha[0]) - bounded) * np.sqrt(growth)
    work = support * rows * (width + 20) * (1 if len(data.classes) == 2 else 0.5)
    return bool(votes.finished[0] and work <= _MAX_WORK)


def _linear_plan(data: Dataset, spec: ModelSpec, C: float, value: Any, width: int) -> FitPlan:
    stored = width
    if spec.text is not None:
        features = int(np.clip(_MAX_WEIGHTS // _pairs(data), 2**12, 2**18))
        steps = spec.steps(value, slots=features)
        note = tr(
            "Fitted a linear SVM on all {total:,} rows, with each text reduced to at most {count:,} counts.",
            total=len(data),
            count=features,
        )
    elif spec.kernel.is_linear and 4 * len(data) * width <= memory.allowance():
        features = width
        steps = spec.steps(value)
        note = tr("Fitted a linear SVM on all {total:,} rows.", total=len(data))
    else:
        affordable = min(0.7 * memory.allowance() // (4 * len(data)), _MAX_WEIGHTS // _pairs(data))
        features = stored = int(np.clip(affordable, _MIN_LANDMARKS, MAX_LANDMARKS))
        steps = [*spec.steps(value), ("landmarks", landmarks(spec, value, features))]
        note = tr(
            "Fitted a linear SVM on all {total:,} rows, described by their similarity to {count:,} landmarks "
            "(the Nyström method), as an exact kernel SVM would be too slow or too large.",
            total=len(data),
            count=features,
        )
    if len(data.classes) == 2:
        svm = LinearSVC(C=C, loss="hinge", class_weight=spec.class_weight)
    else:
        # LinearSVC would set each class against the rest, where the sweep sets it against each other one.
        svm = SVC(C=C, kernel="linear", gamma=1.0, class_weight=spec.class_weight)
    training = 4 * len(data) * stored + 300 * features * _pairs(data) + 40 * MB
    preparing = 16 * min(len(data), 20_000) * width + spec.preprocessing.learning_size(len(data), width)
    return FitPlan(Pipeline([*steps, ("svm", svm)]), "linear", max(training, preparing), note)


def landmarks(spec: ModelSpec, value: Any, count: int) -> Nystroem | Landmarks:
    options = spec.kernel.nystroem_options(value)
    transformer = Landmarks if callable(options["kernel"]) else Nystroem
    return transformer(n_components=count, random_state=0, **options)
