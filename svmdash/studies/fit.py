"""One fitted model, made of stock scikit-learn steps."""

from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline
from sklearn.svm import SVC

from svmdash.data.dataset import Dataset
from svmdash.data.preprocessing import text_transformer
from svmdash.errors import InputError
from svmdash.studies.ranges import default_values
from svmdash.studies.recipe import ClassWeight, axis_values, positive_values, recipe_for
from svmdash.studies.work import Watch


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
    """Fit an SVM on every row of `data`."""
    recipe = recipe_for(data, kernel, scaling, class_weight, text)
    values = axis_values(recipe.kernel, sigma=sigma, degree=degree, k=k)
    values = default_values(data, recipe) if values is None else values
    value: Any = values[len(values) // 2].item()
    prepare = (
        recipe.preparation.transformer() if recipe.text is None else text_transformer(recipe.text, value)
    )
    svm = SVC(
        C=positive_values("C", C).item(),
        class_weight=recipe.class_weight,
        max_iter=int(np.clip(4e9 / len(data), 1e5, 5e6)),
        **recipe.kernel.svc_options(value),
    )
    model = Pipeline([("prepare", prepare), ("svm", svm)]).fit(data.features, data.labels)
    if svm.fit_status_:
        raise InputError("The fit did not finish. Choose standard or minmax scaling, or a smaller C.")
    return model
