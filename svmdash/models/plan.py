"""The pipeline that suits a table's size: an exact SVM where that is quick, else landmarks."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from sklearn.kernel_approximation import Nystroem
from sklearn.pipeline import Pipeline
from sklearn.svm import SVC, LinearSVC

from svmdash.data.dataset import Dataset
from svmdash.models.large_fits import Landmarks
from svmdash.runtime import memory
from svmdash.runtime.memory import MB
from svmdash.runtime.progress import Progress
from svmdash.tuning.plan import MAX_EXACT_ROWS
from svmdash.tuning.refits import Refits
from svmdash.tuning.spec import ClassWeight, ModelSpec

MAX_LANDMARKS, _MIN_LANDMARKS = 1000, 50
_MAX_WORK = 1.6e10
"""Support vectors × rows × features. LIBSVM gets through about a billion a second."""
_PILOT_ROWS = 2000
_SVC_CACHE = 200 * MB


@dataclass(frozen=True, eq=False)
class FitPlan:
    model: Pipeline
    """Not yet fitted."""
    route: Literal["exact", "merged", "linear"]
    class_weight: ClassWeight
    size: int
    """The bytes that training will take."""
    note: str | None = None


def plan_fit(data: Dataset, spec: ModelSpec, C: float, value: Any, progress: Progress) -> FitPlan:
    options = spec.kernel.svc_options(value)
    if spec.text is None:
        width = spec.preprocessing.width(data)
    else:
        width = 3 * int(data.features[spec.text].str.len().sum()) // len(data)
    is_small = len(data) <= MAX_EXACT_ROWS
    rows = len(data) if is_small else len(np.unique(data.row_hashes + data.codes.astype(np.uint64)))
    # Given a function for its kernel, SVC holds the whole Gram matrix.
    gram = 16 * rows**2 if callable(options["kernel"]) else 0
    cache = min(_SVC_CACHE, memory.allowance() // 3)
    size = gram + 16 * len(data) * width + min(cache, 4 * rows**2)
    fits = max(gram, 0 if is_small else size) <= memory.allowance()
    if not fits or not (is_small or _is_quick(data, spec, C, value, rows, width, progress)):
        return _linear_plan(data, spec, C, value, width)

    pairs = len(data.classes) * (len(data.classes) - 1) // 2
    steps = max(100_000, 20 * rows, int(min(3e9 / rows, 5e6) / pairs))
    weights = spec.class_weight if is_small else None
    svm = SVC(C=C, class_weight=weights, max_iter=steps, cache_size=cache // MB, **options)
    model = Pipeline([*spec.steps(value), ("svm", svm)])
    if is_small:
        return FitPlan(model, "exact", spec.class_weight, size)
    merged = f", with identical ones merged into {rows:,} weighted rows" if rows < len(data) else ""
    return FitPlan(
        model, "merged", spec.class_weight, size, f"Fitted exactly on all {len(data):,} rows{merged}."
    )


def _is_quick(
    data: Dataset, spec: ModelSpec, C: float, value: Any, rows: int, width: int, progress: Progress
) -> bool:
    """Judged from a sample: support vectors at their bound grow with the rows, and the others far slower."""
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
    note, kept = f"Fitted a linear SVM on all {len(data):,} rows", width
    if spec.text is not None:
        slots = 2**18 // max(1, len(data.classes) // 4)
        steps = spec.steps(value, slots=slots)
        note += f", with their substrings hashed into {slots:,} counts."
    elif spec.kernel.is_linear and 4 * len(data) * width <= memory.allowance():
        steps, note = spec.steps(value), note + "."
    else:
        count = int(np.clip(0.7 * memory.allowance() // (4 * len(data)), _MIN_LANDMARKS, MAX_LANDMARKS))
        steps = [
            *spec.steps(value),
            ("landmarks", landmarks(spec, value, count)),
        ]
        note += (
            f", described by their similarity to {count:,} landmarks (the Nyström method), as an exact "
            "kernel SVM would be too slow or too large."
        )
        kept = count
    model = Pipeline([*steps, ("svm", LinearSVC(C=C, loss="hinge"))])
    return FitPlan(
        model,
        "linear",
        spec.class_weight,
        max(4 * len(data) * kept + 40 * MB, 16 * min(len(data), 20_000) * width),
        note,
    )


def landmarks(spec: ModelSpec, value: Any, count: int) -> Nystroem | Landmarks:
    options = spec.kernel.nystroem_options(value)
    return (Landmarks if callable(options["kernel"]) else Nystroem)(
        n_components=count, random_state=0, **options
    )
