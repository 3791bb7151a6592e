"""This module gives the learned weight of each of the user's columns."""

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.runtime import memory
from svmdash.runtime.progress import Progress
from svmdash.tuning.folds import stratified_sample
from svmdash.tuning.plan import SAMPLE_ROWS
from svmdash.tuning.spec import ModelSpec


def learned_weights(data: Dataset, spec: ModelSpec, progress: Progress) -> pd.Series:
    """Return each column's weight, largest first. It is empty for a scaling that learns none.

    A category column becomes several features, and is given the largest of their weights.
    """
    preprocessing = spec.preprocessing
    if not preprocessing.learns_weights:
        return pd.Series(dtype=float, name="weight")
    rows = data.take(stratified_sample(data, SAMPLE_ROWS))
    width = preprocessing.width(rows)
    with memory.reserved(24 * len(rows) * width + preprocessing.learning_size(len(rows), width), progress):
        steps = Pipeline(spec.steps(None)).fit(rows.features, rows.labels)
    columns = list(preprocessing.numbers)
    if preprocessing.categories:
        encoder = steps[0].named_transformers_["categories"][-1]
        for name, levels in zip(preprocessing.categories, encoder.categories_, strict=True):
            columns += [name] * min(len(levels), encoder.max_categories)
    weights = pd.Series(np.asarray(steps[-1].weights_), index=columns, name="weight")
    return weights.groupby(level=0, sort=False).max().sort_values(ascending=False)
