"""The pipeline that suits a table's size: an exact SVM where that is quick, else landmarks."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from sklearn.kernel_approximation import Nystroem
from sklearn.pipeline import Pipeline
from sklearn.svm import SVC, LinearSVC

from svmdash.data.dataset import Dataset
from svmdash.data.preprocessing import text_transformer
from svmdash.models.large_fits import Landmarks
from svmdash.runtime import memory
from svmdash.runtime.memory import MB
from svmdash.runtime.progress import Watch
from svmdash.svm.kernels import LINEAR
from svmdash.tuning.plan import MOST_EXACT_ROWS
from svmdash.tuning.refits import Refits
from svmdash.tuning.spec import ClassWeight, Recipe

MOST_LANDMARKS, _FEWEST_LANDMARKS = 1000, 50
_MOST_WORK = 1.6e10
"""Support vectors × rows × features. LIBSVM gets through about a billion a second."""
_PILOT_ROWS = 2000
_SVC_CACHE = 200 * MB


@dataclass(frozen=True, eq=False)
class Design:
    model: Pipeline
    """Not yet fitted."""
    route: Literal["exact", "merged", "linear"]
    class_weight: ClassWeight
    size: int
    """The bytes that training will take."""
    note: str | None = None


def design_for(data: Dataset, recipe: Recipe, C: float, value: Any, watch: Watch) -> Design:
    options = recipe.kernel.svc_options(value)
    if recipe.text is None:
        prepare, width = recipe.preparation.transformer(), recipe.preparation.width(data)
    else:
        prepare = text_transformer(recipe.text, value)
        width = 3 * int(data.features[recipe.text].str.len().sum()) // len(data)
    is_small = len(data) <= MOST_EXACT_ROWS
    rows = len(data) if is_small else len(np.unique(data.row_hashes + data.codes.astype(np.uint64)))
    # Given a function for its kernel, SVC holds the whole Gram matrix.
    gram = 16 * rows**2 if callable(options["kernel"]) else 0
    cache = min(_SVC_CACHE, memory.allowance() // 3)
    size = gram + 16 * len(data) * width + min(cache, 4 * rows**2)
    fits = max(gram, 0 if is_small else size) <= memory.allowance()
    if not fits or not (is_small or _is_quick(data, recipe, C, value, rows, width, watch)):
        return _linear_design(data, recipe, C, value, width)

    pairs = len(data.classes) * (len(data.classes) - 1) // 2
    steps = max(100_000, 20 * rows, int(min(3e9 / rows, 5e6) / pairs))
    weights = recipe.class_weight if is_small else None
    svm = SVC(C=C, class_weight=weights, max_iter=steps, cache_size=cache // MB, **options)
    model = Pipeline([("prepare", prepare), ("svm", svm)])
    if is_small:
        return Design(model, "exact", recipe.class_weight, size)
    merged = f", with identical ones merged into {rows:,} weighted rows" if rows < len(data) else ""
    return Design(
        model, "merged", recipe.class_weight, size, f"Fitted exactly on all {len(data):,} rows{merged}."
    )


def _is_quick(
    data: Dataset, recipe: Recipe, C: float, value: Any, rows: int, width: int, watch: Watch
) -> bool:
    """Judged from a sample: support vectors at their bound grow with the rows, and the others far slower."""
    if recipe.kernel is LINEAR:
        return False  # LIBSVM needs millions of steps for it, and its own route is as good.
    pilot = Refits(data, recipe, _PILOT_ROWS)
    votes = pilot.fit(pilot.gram(value), np.array([C]), watch)
    bounded = np.count_nonzero(votes.alpha[0] >= 0.999 * C * pilot.weights)
    growth = max(rows / len(pilot.rows), 1)
    support = bounded * growth + (np.count_nonzero(votes.alpha[0]) - bounded) * np.sqrt(growth)
    work = support * rows * (width + 20) * (1 if len(data.classes) == 2 else 0.5)
    return bool(votes.finished[0] and work <= _MOST_WORK)


def _linear_design(data: Dataset, recipe: Recipe, C: float, value: Any, width: int) -> Design:
    note, kept = f"Fitted a linear SVM on all {len(data):,} rows", width
    if recipe.text is not None:
        slots = 2**18 // max(1, len(data.classes) // 4)
        steps = [("prepare", text_transformer(recipe.text, value, slots))]
        note += f", with their substrings hashed into {slots:,} counts."
    elif recipe.kernel is LINEAR and 4 * len(data) * width <= memory.allowance():
        steps, note = [("prepare", recipe.preparation.transformer())], note + "."
    else:
        count = int(np.clip(0.7 * memory.allowance() // (4 * len(data)), _FEWEST_LANDMARKS, MOST_LANDMARKS))
        steps = [
            ("prepare", recipe.preparation.transformer()),
            ("landmarks", landmarks(recipe, value, count)),
        ]
        note += (
            f", described by their similarity to {count:,} landmarks (the Nyström method), as an exact "
            "kernel SVM would be too slow or too large."
        )
        kept = count
    model = Pipeline([*steps, ("svm", LinearSVC(C=C, loss="hinge"))])
    return Design(
        model,
        "linear",
        recipe.class_weight,
        max(4 * len(data) * kept + 40 * MB, 16 * min(len(data), 20_000) * width),
        note,
    )


def landmarks(recipe: Recipe, value: Any, count: int) -> Nystroem | Landmarks:
    options = recipe.kernel.nystroem_options(value)
    return (Landmarks if callable(options["kernel"]) else Nystroem)(
        n_components=count, random_state=0, **options
    )
