"""This module restates a fitted model in stock scikit-learn steps, so that it can be opened anywhere."""

from copy import copy
from typing import Any

import numpy as np
from sklearn.compose import ColumnTransformer
from sklearn.decomposition import TruncatedSVD
from sklearn.pipeline import Pipeline, make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, QuantileTransformer
from sklearn.svm import SVC

from svmdash.data.column_weights import ColumnWeights
from svmdash.data.soft_ranks import SoftRanks
from svmdash.data.whitening import ClassWhitening, CombinedColumns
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
    if isinstance(step, ClassWhitening | CombinedColumns):
        return _projection(step.components_)
    if isinstance(step, SoftRanks):
        both = make_union(FunctionTransformer(), _quantile_transformer(step))
        return make_pipeline(both, _projection(np.hstack([np.diag(factors) for factors in step.factors_])))
    if isinstance(step, Pipeline):
        return with_stock_steps(step)
    if isinstance(step, ColumnTransformer):
        stock = copy(step)
        stock.transformers_ = [
            (name, stock_step(part), columns) for name, part, columns in step.transformers_
        ]
        stock.transformers = stock.transformers_[: len(step.transformers)]  # The last may be the remainder.
        return stock
    return step


def _projection(components: np.ndarray) -> TruncatedSVD:
    projection = TruncatedSVD(len(components))
    projection.components_ = components
    projection.n_features_in_ = components.shape[1]
    return projection


def _quantile_transformer(step: SoftRanks) -> QuantileTransformer:
    """It would give ties at either end 0 or 1 and not their middle rank, so its ends are moved far out."""
    far = np.full(step.n_features_in_, 1e300)
    ranks = QuantileTransformer()
    ranks.quantiles_ = np.vstack([-far, step.quantiles_, far])
    ranks.references_ = np.pad(step.references_, 1, mode="edge")
    ranks.n_features_in_ = step.n_features_in_
    return ranks
