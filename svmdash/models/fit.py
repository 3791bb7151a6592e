"""This module fits one model as a scikit-learn pipeline."""

from functools import partial
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.errors import InputError
from svmdash.models.costs import Costs
from svmdash.models.decisions import with_decisions
from svmdash.models.large_fits import train_linear, train_merged
from svmdash.models.own_solver import train_with_own_solver
from svmdash.models.plan import FitPlan, plan_fit
from svmdash.models.portable import stock_step
from svmdash.models.raw_frames import with_schema
from svmdash.runtime import memory
from svmdash.runtime.progress import Progress, checked_progress
from svmdash.tuning.ranges import default_values
from svmdash.tuning.refits import Refits
from svmdash.tuning.spec import ClassWeight, ModelSpec, axis_values, model_spec, positive_values
from svmdash.wording import tr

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
    probability: bool = False,
    costs: Costs | None = None,
    progress: Progress | None = None,
) -> Pipeline:
    """Fit an SVM on every row of `data`.

    Parameters
    ----------
    data : Dataset
        The training rows.
    C, sigma, degree, k : number
        One value of C, and one of the kernel's own setting.
    kernel, scaling, class_weight, text
        These are as for `sweep`.
    probability : bool
        Adds `predict_proba`, calibrated on rows that each fold's model was fitted without.
    costs : dict, optional
        The cost of missing a row of each class. A class that is not named costs 1.
    progress : Progress, optional
        Lets another thread stop the work.

    Returns
    -------
    Pipeline
        It predicts the original labels. Its `notes_` say how a large table was fitted, and `converged_`
        whether the solver finished.

    Examples
    --------
    >>> import svmdash
    >>> from sklearn.datasets import load_iris
    >>> data = svmdash.load(load_iris(as_frame=True).frame, "target")
    >>> svmdash.fit(data, C=1, sigma=2).predict(data.features.head(2)).tolist()
    [0, 0]
    """
    if not isinstance(probability, bool | np.bool_):
        raise InputError(tr("The option {option} must be True or False.", option="probability"))
    progress = checked_progress(progress)
    spec = model_spec(data, kernel, scaling, class_weight, text)
    Cs = positive_values("C", C)
    values = axis_values(spec.kernel, sigma=sigma, degree=degree, k=k)
    if len(Cs) > 1 or (values is not None and len(values) > 1):
        raise InputError(tr("fit takes one value of each setting. Use sweep to compare several."))
    if values is None:
        values = default_values(data, spec)
    value = values[len(values) // 2].item()
    if spec.kernel.can_overflow and spec.preprocessing.scaling == "none":
        _refuse_if_hopeless(data, spec, Cs, value, progress)

    plan = plan_fit(data, spec, Cs.item(), value, progress)
    model = _train(plan, data, spec, value, progress)
    model.route_ = plan.route
    model.notes_ = (plan.note,) if plan.note else ()
    if not model.converged_:
        model.notes_ += (
            tr(
                "The solver reached the bound on its work before it converged, so this model is approximate. "
                "Scaled columns or a smaller C help it to finish."
            ),
        )
    setting = {spec.kernel.axis.keyword: value} if spec.kernel.axis else {}
    refit = partial(fit, C=C, **setting, **spec.keywords)
    model = with_decisions(model, data, refit, probability=probability, costs=costs, progress=progress)
    return with_schema(model, data)


def _refuse_if_hopeless(
    data: Dataset, spec: ModelSpec, Cs: np.ndarray, value: Any, progress: Progress
) -> None:
    """Refuse what cannot be solved even on fewer rows than a fold has. `SVC` takes seconds to give up."""
    pilot = Refits(data, spec, min(_PILOT_ROWS, max(len(data) // 2, len(data.classes))))
    if not pilot.fit(pilot.gram(value), Cs, progress).finished[0]:
        raise _unfinished()


def _train(plan: FitPlan, data: Dataset, spec: ModelSpec, value: Any, progress: Progress) -> Pipeline:
    if plan.size > memory.budget():
        raise InputError(
            tr(
                "This fit needs about {size:,} MB, over the memory budget of {budget:,} MB. "
                "Use fewer rows or columns, or raise SVMDASH_MEMORY_MB.",
                size=plan.size // memory.MB,
                budget=memory.budget() // memory.MB,
            )
        )
    model = clone(plan.model)
    model.converged_ = False
    with memory.reserved(plan.size, progress):
        if plan.route == "linear":
            return train_linear(model, data.features, data.labels, spec.class_weight, progress.check)
        is_merged = plan.route == "merged"
        if not plan.own_solver:
            model.converged_ = _train_with_libsvm(model, data, spec, is_merged)
            progress.check()
        if not model.converged_:
            model.converged_ = train_with_own_solver(model, data, spec, value, progress, merge=is_merged)

    svm = model[-1]
    if not np.isfinite(getattr(svm, "intercept_", np.nan)).all():
        raise _unfinished()
    if not np.any(np.abs(getattr(svm, "intercept_shifts_", 0)) > 1e-9):
        model.steps[-1] = ("svm", stock_step(svm))
    return model


def _train_with_libsvm(model: Pipeline, data: Dataset, spec: ModelSpec, is_merged: bool) -> bool:
    """Fit within the `SVC`'s bound on its steps, and say whether that was enough."""
    svm = model[-1]
    # Our solver takes over if it was not. A filter on the warning would race other threads.
    svm._warn_from_fit_status = lambda: None
    try:
        if is_merged:
            train_merged(model, data.features, data.labels, spec.class_weight)
        else:
            model.fit(data.features, data.labels)
    except ValueError:  # SVC raises this when its coefficients overflow.
        return False
    finally:
        del svm._warn_from_fit_status
        svm.set_params(
            max_iter=-1
        )  # Fitting it again with LIBSVM alone reaches the same model, however slowly.
    return not svm.fit_status_


def _unfinished() -> InputError:
    return InputError(
        tr(
            "The fit did not finish within the bound on its work, which happens with large unscaled values "
            "or a very large C. Choose standard or minmax scaling, or a smaller C."
        )
    )
