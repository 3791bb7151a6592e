"""One fitted model, made of stock scikit-learn steps."""

from typing import Any

from sklearn.base import clone
from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.errors import InputError
from svmdash.models.large_fits import train_linear, train_merged
from svmdash.models.plan import FitPlan, plan_fit
from svmdash.runtime import memory
from svmdash.runtime.progress import Progress
from svmdash.tuning.ranges import default_values
from svmdash.tuning.refits import Refits
from svmdash.tuning.spec import ClassWeight, axis_values, model_spec, positive_values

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
    progress: Progress | None = None,
) -> Pipeline:
    """Fit an SVM on every row of `data`. On a large table, the model's `notes_` say how that was done."""
    progress = progress or Progress()
    spec = model_spec(data, kernel, scaling, class_weight, text)
    Cs, values = positive_values("C", C), axis_values(spec.kernel, sigma=sigma, degree=degree, k=k)
    if len(Cs) > 1 or (values is not None and len(values) > 1):
        raise InputError("fit takes one value of each setting. Use sweep to compare several.")
    values = default_values(data, spec) if values is None else values
    value: Any = values[len(values) // 2].item()
    if spec.kernel.can_overflow and spec.preprocessing.scaling == "none":
        # SVC takes seconds to give up on such a fit, and our solver a moment.
        pilot = Refits(data, spec, _PILOT_ROWS)
        if not pilot.fit(pilot.gram(value), Cs, progress).finished[0]:
            raise InputError(_UNFINISHED)
    return _train(plan_fit(data, spec, Cs.item(), value, progress), data, progress)


def _train(plan: FitPlan, data: Dataset, progress: Progress) -> Pipeline:
    if plan.size > memory.budget():
        raise InputError(
            f"This fit needs about {plan.size // memory.MB:,} MB, over the memory budget of "
            f"{memory.budget() // memory.MB:,} MB. Use fewer rows or columns, or raise SVMDASH_MEMORY_MB."
        )
    model, rows = clone(plan.model), (data.features, data.labels)
    with memory.reserved(plan.size, progress):
        if plan.route == "linear":
            train_linear(model, *rows, plan.class_weight, progress.check)
        elif plan.route == "merged":
            train_merged(model, *rows, plan.class_weight)
        else:
            try:
                model.fit(*rows)
            except ValueError as error:
                raise InputError(_UNFINISHED) from error
    if getattr(model[-1], "fit_status_", 0):
        raise InputError(_UNFINISHED)
    model.route_, model.notes_ = plan.route, (plan.note,) if plan.note else ()
    return model


_UNFINISHED = (
    "The fit did not finish within the bound on its work, which happens with large unscaled values or a very "
    "large C. Choose standard or minmax scaling, or a smaller C."
)
