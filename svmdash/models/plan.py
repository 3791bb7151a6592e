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
from svmdash.models.own_solver import labelled_row_hashes, own_solver_size
from svmdash.runtime import memory
from svmdash.runtime.memory import MB
from svmdash.runtime.progress import Progress
from svmdash.svm.decomposition import CHUNK_ROWS
from svmdash.tuning.plan import MAX_EXACT_ROWS, gram_size
from svmdash.tuning.refits import Refits
from svmdash.tuning.spec import ModelSpec
from svmdash.wording import tr

MAX_LANDMARKS = 1000
_MIN_LANDMARKS = 50
_MAX_WEIGHTS = 2**19
"""This bounds a linear model's weights over all pairs of classes, as the optimiser keeps many copies."""
_MAX_WORK = 1.6e10
"""Work is support vectors × rows × features. LIBSVM gets through about two billion a second."""
_MAX_LIBSVM_WORK = 1.2e9
"""LIBSVM cannot be stopped, so it is given only the fits that it finishes in under a second."""
_MAX_LIBSVM_STEPS = 3e8
"""This bounds its steps × rows, for a fit that turns out to be harder than its pilot."""
_PILOT_ROWS = 2000
_SMALL_PILOT_ROWS = 800
_SVC_CACHE = 200 * MB


@dataclass(frozen=True, eq=False)
class FitPlan:
    model: Pipeline
    """The model is not yet fitted."""
    route: Literal["exact", "merged", "linear"]
    size: int
    """Training will take this many bytes."""
    note: str | None = None
    own_solver: bool = False
    """If this is true, the `SVC` is given our solver's solution, and LIBSVM is not tried first."""


def plan_fit(data: Dataset, spec: ModelSpec, C: float, value: Any, progress: Progress) -> FitPlan:
    if spec.text is None:
        width = spec.preprocessing.width(data)
    else:
        width = 3 * int(data.features[spec.text].str.len().sum()) // len(data)
    is_small = len(data) <= MAX_EXACT_ROWS
    rows = len(data) if is_small else len(np.unique(labelled_row_hashes(data)))
    gram = gram_size(rows) if spec.kernel.needs_whole_gram else 0
    cache = min(_SVC_CACHE, memory.allowance() // 3)
    learning = spec.preprocessing.learning_size(len(data), width)
    features = 16 * len(data) * width
    size = max(gram + min(cache, 4 * rows**2), learning) + features
    work = np.inf
    # On many rows LIBSVM needs millions of steps for a linear kernel, whose own route is as good.
    if size <= memory.allowance() and (is_small or not spec.kernel.is_linear):
        work = _libsvm_work(data, spec, C, value, rows, width, progress)
    # With more classes a pair has only some of the rows, while the linear route slows with every pair.
    most_work = _MAX_WORK if len(data.classes) == 2 else 4 * _MAX_WORK
    is_exact = gram <= memory.allowance() if is_small else work <= most_work
    if not is_exact:
        return _linear_plan(data, spec, C, value, width)

    svm = (SVC if is_small and spec.class_weight is None else MidpointSVC)(
        C=C,
        class_weight=spec.class_weight,
        max_iter=_max_iter(rows, len(data.classes)),
        cache_size=cache // MB,
        **spec.kernel.svc_options(value),
    )
    model = Pipeline([*spec.steps(value), ("svm", svm)])
    own_solver = work > _MAX_LIBSVM_WORK or gram > gram_size(CHUNK_ROWS)
    own_size = max(own_solver_size(rows), learning) + features + 8 * rows * len(data.classes)
    size = own_size if own_solver else max(size, own_size)
    if is_small:
        return FitPlan(model, "exact", size, own_solver=own_solver)
    note = tr("Fitted exactly on all {total:,} rows.", total=len(data))
    if rows < len(data):
        note = tr(
            "Fitted exactly on all {total:,} rows, with identical ones merged into {rows:,} weighted rows.",
            total=len(data),
            rows=rows,
        )
    return FitPlan(model, "merged", size, note, own_solver)


def _pairs(data: Dataset) -> int:
    return len(data.classes) * (len(data.classes) - 1) // 2


def _max_iter(rows: int, classes: int) -> int:
    """Return LIBSVM's steps for each pair. A step costs about its pair's rows, and a hundred more."""
    return 1 + int(_MAX_LIBSVM_STEPS / ((classes - 1) * (rows + 50 * classes)))


def _libsvm_work(
    data: Dataset, spec: ModelSpec, C: float, value: Any, rows: int, width: int, progress: Progress
) -> float:
    """Judge from a sample: support vectors at their bound grow with the rows, and the others far slower."""
    work_of_a_vector = rows * (width + 20)
    if rows * work_of_a_vector <= _MAX_LIBSVM_WORK / 2:
        return rows * work_of_a_vector
    pilot = Refits(data, spec, _PILOT_ROWS if len(data) > MAX_EXACT_ROWS else _SMALL_PILOT_ROWS)
    with memory.reserved(own_solver_size(len(pilot.rows)) + 24 * len(pilot.rows) * width, progress):
        votes = pilot.fit(pilot.gram(value), np.array([C]), progress)
    progress.check()
    bounded = np.count_nonzero(votes.alpha[0] >= 0.999 * C * pilot.weights)
    growth = max(rows / len(pilot.rows), 1)
    support = bounded * growth + (np.count_nonzero(votes.alpha[0]) - bounded) * np.sqrt(growth)
    return float(support * work_of_a_vector) if votes.finished[0] else np.inf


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
