"""This module restates a fitted model in stock scikit-learn steps, so that it can be opened anywhere."""

from copy import copy
from typing import Any

import numpy as np
from sklearn.decomposition import TruncatedSVD
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC

from svmdash.data.column_weights import ColumnWeights
from svmdash.data.whitening import ClassWhitening
from svmdash.models.midpoint import MidpointSVC


def with_stock_steps(model: Pipeline) -> Pipeline:
    """Return a model with the same predictions, for saving. Fitting it again would give another model."""
    portable = copy(model)
    portable.steps = [(name, stock_step(step)) for name, step in model.steps]
    return portable


def stock_step(step: Any) -> Any:
    if isinstance(step, MidpointSVC):
        svm = SVC()
        vars(svm).update(vars(step))
        return svm
    if isinstance(step, ColumnWeights):
        scaler = MinMaxScaler().fit(np.zeros((1, step.n_features_in_)))
        scaler.scale_ = step.weights_
        return scaler
    if isinstance(step, ClassWhitening):
        projection = TruncatedSVD(step.n_features_in_)
        projection.components_ = step.components_
        projection.n_features_in_ = step.n_features_in_
        return projection
    return step
