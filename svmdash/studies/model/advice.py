"""This module applies the rule of thumb for choosing a model from m rows and n features."""

from dataclasses import dataclass

from svmdash.data.dataset import Dataset
from svmdash.tuning.folds import stratified_sample
from svmdash.tuning.spec import model_spec

MAX_FEATURES = 1_000
MAX_ROWS_FOR_A_KERNEL = 10_000
MANY_ROWS = 50_000
MUCH_LARGER = 3


@dataclass(frozen=True)
class Advice:
    rows: int
    features: int
    regime: str


def regime_of(rows: int, features: int) -> str:
    if features >= MUCH_LARGER * rows:
        return "wide"
    if features > MAX_FEATURES:
        return "large"
    if rows <= MAX_ROWS_FOR_A_KERNEL:
        return "moderate"
    return "long" if rows > MANY_ROWS else "between"


def advise(data: Dataset) -> Advice:
    """Features are counted as a model sees them: one for each category, or each 4-character substring."""
    spec = model_spec(data)
    if spec.text is None:
        features = spec.preprocessing.width(data)
    else:
        features = spec.encode_all(data.take(stratified_sample(data, MAX_ROWS_FOR_A_KERNEL)), 4).shape[1]
    return Advice(len(data), features, regime_of(len(data), features))
