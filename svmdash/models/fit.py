"""One fitted model, made of stock scikit-learn steps."""

from typing import Any

from sklearn.base import clone
from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.errors import InputError
from svmdash.models.large_fits import train_linear, train_merged
from svmdash.models.plan import Design, design_for
from svmdash.runtime import memory
from svmdash.runtime.progress import Watch
from svmdash.svm.kernels import DEGREE
from svmdash.tuning.ranges import default_values
from svmdash.tuning.refits import Refits
from svmdash.tuning.spec import ClassWeight, axis_values, positive_values, recipe_for

_PILOT_ROWS = 500


def fit(
    data: Dataset,
    *,
    kernel: str | None = None,
    C: float = 1,
    sigma: float | None = None,
    degree: int | None = None,
    k: int | None = None,
    scaling: str | None = None,
    class_weight: ClassWeight = "auto",
    text: str | None = None,
    watch: Watch | None = None,
) -> Pipeline:
    """Fit an SVM on every row of `data`. On a large table, the model's `notes_` say how that was done."""
    watch = watch or Watch()
    recipe = recipe_for(data, kernel, scaling, class_weight, text)
    Cs, values = positive_values("C", C), axis_values(recipe.kernel, sigma=sigma, degree=degree, k=k)
    if len(Cs) > 1 or (values is not None and len(values) > 1):
        raise InputError("fit takes one value of each setting. Use sweep to compare several.")
    values = default_values(data, recipe) if values is None else values
    value: Any = values[len(values) // 2].item()
    if recipe.kernel.axis is DEGREE and recipe.preparation.scaling == "none":
        # SVC takes seconds to give up on such a fit, and our solver a moment.
        pilot = Refits(data, recipe, _PILOT_ROWS)
        if not pilot.fit(pilot.gram(value), Cs, watch).finished[0]:
            raise InputError(_UNFINISHED)
    return _train(design_for(data, recipe, Cs.item(), value, watch), data, watch)


def _train(design: Design, data: Dataset, watch: Watch) -> Pipeline:
    if design.size > memory.budget():
        raise InputError(
            f"This fit needs about {design.size // memory.MB:,} MB, over the memory budget of "
            f"{memory.budget() // memory.MB:,} MB. Use fewer rows or columns, or raise SVMDASH_MEMORY_MB."
        )
    model, rows = clone(design.model), (data.features, data.labels)
    with memory.reserved(design.size, watch):
        if design.route == "linear":
            train_linear(model, *rows, design.class_weight, watch.check)
        elif design.route == "merged":
            train_merged(model, *rows, design.class_weight)
        else:
            try:
                model.fit(*rows)
            except ValueError as error:
                raise InputError(_UNFINISHED) from error
    if getattr(model[-1], "fit_status_", 0):
        raise InputError(_UNFINISHED)
    model.route_, model.notes_ = design.route, (design.note,) if design.note else ()
    return model


_UNFINISHED = (
    "The fit did not finish within the bound on its work, which happens with large unscaled values or a very "
    "large C. Choose standard or minmax scaling, or a smaller C."
)
