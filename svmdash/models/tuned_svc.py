"""This module offers the whole search as one scikit-learn classifier."""

from dataclasses import replace
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d, validate_data

from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind
from svmdash.errors import InputError
from svmdash.io.limits import MAX_CLASSES
from svmdash.models.fit import fit
from svmdash.tuning.search import DEFAULT_FOLDS
from svmdash.tuning.spec import ClassWeight
from svmdash.tuning.sweep import sweep
from svmdash.tuning.tune import tune
from svmdash.wording import tr

_MIN_TEXT_LENGTH = 20


class TunedSVC(ClassifierMixin, BaseEstimator):
    """This classifier tunes an SVM by cross-validation, and then fits it on all the rows.

    It takes an array of numbers, or a DataFrame that may also hold categories and text. Blanks are filled
    and columns are scaled inside each fold. Every column is used, so leave identifiers out.

    Parameters
    ----------
    kernel, scaling, C, sigma : optional
        With none of these, the search is `tune`. With any, it is that `sweep`.
    metric, class_weight, cv
        These are as for `sweep`.
    random_state : int or None
        The seed of the folds. None means 0.

    Attributes
    ----------
    best_params_ : dict
        The chosen keywords of `svmdash.fit`.
    best_score_ : float
        Their validation score, which is optimistic, as it was used to choose them.
    best_estimator_ : Pipeline
    grid_ : Grid

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> from svmdash import TunedSVC
    >>> X, y = load_iris(return_X_y=True)
    >>> TunedSVC().fit(X, y).predict(X[:2]).tolist()
    [0, 0]
    """

    def __init__(
        self,
        *,
        kernel: str | None = None,
        scaling: str | None = None,
        C: Any = None,
        sigma: Any = None,
        metric: str = "auto",
        class_weight: ClassWeight = "auto",
        cv: Any = DEFAULT_FOLDS,
        random_state: int | None = 0,
    ) -> None:
        self.kernel = kernel
        self.scaling = scaling
        self.C = C
        self.sigma = sigma
        self.metric = metric
        self.class_weight = class_weight
        self.cv = cv
        self.random_state = random_state

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        """Tune and fit. Rows with the same value in `groups` stay in the same fold."""
        data = self._dataset(X, y, groups)
        shared: dict[str, Any] = {
            "metric": self.metric,
            "class_weight": self.class_weight,
            "cv": min(self.cv, len(data)) if isinstance(self.cv, int) else self.cv,
            "seed": self.random_state or 0,
        }
        settings = {"kernel": self.kernel, "scaling": self.scaling, "C": self.C, "sigma": self.sigma}
        if any(value is not None for value in settings.values()):
            self.grid_ = sweep(data, **settings, **shared)
        else:
            self.grid_ = tune(data, **shared)
        self.best_params_ = self.grid_.best
        self.best_score_ = self.grid_.best_score
        self.best_estimator_ = fit(data, **self.best_params_)
        return self

    def predict(self, X: Any) -> np.ndarray:
        """Return the class of each row."""
        check_is_fitted(self)
        return self.best_estimator_.predict(self._features(X)).astype(self.classes_.dtype)

    def decision_function(self, X: Any) -> np.ndarray:
        """Return each row's scores, as `SVC` does. The predicted class always has the largest."""
        check_is_fitted(self)
        scores = self.best_estimator_.decision_function(self._features(X))
        if scores.ndim == 2:
            # Where votes tie, SVC predicts the earlier class but may score another one higher.
            predicted = np.searchsorted(self.classes_, self.predict(X))
            ties = np.flatnonzero(scores.argmax(axis=1) != predicted)
            scores[ties, predicted[ties]] = np.nextafter(scores[ties].max(axis=1), np.inf)
        return scores

    def _dataset(self, X: Any, y: Any, groups: Any) -> Dataset:
        if isinstance(X, pd.DataFrame):
            validate_data(self, X, y, skip_check_array=True)
            y = column_or_1d(y, warn=True)
            self._kinds = [_kind_of(column) for _, column in X.items()]
        else:
            X, y = validate_data(self, X, y, ensure_all_finite="allow-nan", ensure_min_samples=2)
            self._kinds = [Kind.NUMBER] * X.shape[1]
        check_consistent_length(X, y, groups)
        check_classification_targets(y)
        self.classes_ = np.unique(y)
        if not 2 <= len(self.classes_) <= MAX_CLASSES:
            raise InputError(
                tr(
                    "y has {count} class labels. Give from 2 to {most}.",
                    count=len(self.classes_),
                    most=MAX_CLASSES,
                )
            )
        features = self._typed(X)
        data = Dataset(features, pd.Series(y, name="label"), dict(zip(features, self._kinds, strict=True)))
        if groups is None:
            return data
        return replace(data, extras=pd.DataFrame({"group": np.asarray(groups)}), group="group")

    def _features(self, X: Any) -> pd.DataFrame:
        is_mixed = isinstance(X, pd.DataFrame) or set(self._kinds) != {Kind.NUMBER}
        options = {"skip_check_array": True} if is_mixed else {"ensure_all_finite": "allow-nan"}
        return self._typed(validate_data(self, X, reset=False, **options))

    def _typed(self, X: Any) -> pd.DataFrame:
        names = getattr(self, "feature_names_in_", [f"x{number}" for number in range(len(self._kinds))])
        frame = pd.DataFrame(X).set_axis(list(names), axis=1).reset_index(drop=True)
        if not isinstance(X, pd.DataFrame) and set(self._kinds) == {Kind.NUMBER}:
            return frame.astype(float)
        return pd.DataFrame(
            {name: _values(frame[name], kind) for name, kind in zip(names, self._kinds, strict=True)}
        )


def _kind_of(column: pd.Series) -> Kind:
    if pd.api.types.is_datetime64_any_dtype(column):
        return Kind.DATE
    if pd.api.types.is_numeric_dtype(column.infer_objects()):
        return Kind.NUMBER
    texts = column.dropna().astype("str")
    is_text = texts.nunique() > len(texts) / 2 and texts.str.len().mean() >= _MIN_TEXT_LENGTH
    return Kind.TEXT if is_text else Kind.CATEGORY


def _values(column: pd.Series, kind: Kind) -> pd.Series:
    if kind is Kind.DATE:
        return (pd.to_datetime(column, utc=True) - pd.Timestamp(0, tz="UTC")) / pd.Timedelta(days=1)
    return column.astype(float if kind is Kind.NUMBER else "str")
