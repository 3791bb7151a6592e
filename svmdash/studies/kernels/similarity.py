"""What makes two rows alike to the histogram and string kernels."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize

from svmdash.data.dataset import Dataset
from svmdash.data.preprocessing import substring_counter, substring_counts
from svmdash.errors import InputError
from svmdash.studies.plane.linear import solve
from svmdash.svm.kernels import KERNELS, Kernel
from svmdash.tuning.folds import stratified_sample

_STRING = KERNELS["string"]
_MAX_TEXTS = 1500


@dataclass(frozen=True, eq=False)
class Similarity:
    parts: pd.Series
    """What each bin or substring adds to the kernel's sum."""
    value: float


def bin_by_bin(kernel: Kernel, first: np.ndarray, second: np.ndarray, sigma: float) -> Similarity:
    """A bin's part is the kernel's own comparison of that bin alone."""
    bins = np.array([first, second], float).T.copy()
    parts = [kernel.comparisons(pair[:1, None], pair[1:, None])[0, 0] for pair in bins]
    whole = kernel.matrix(bins[None, :, 0].copy(), bins[None, :, 1].copy(), sigma)
    return Similarity(pd.Series(parts, dtype=float), whole.item())


def shared_substrings(first: str, second: str, k: int) -> Similarity:
    pieces = substring_counter(k).build_analyzer()
    a, b = (pd.Series(pieces(text), dtype=object).value_counts() for text in (first, second))
    parts = (
        (a / np.linalg.norm(a) * b / np.linalg.norm(b)).dropna().sort_values(ascending=False, kind="stable")
    )
    counts = substring_counts(pd.Series([first, second], dtype="str"), k)
    return Similarity(parts, float(_STRING.matrix(counts, counts, k)[0, 1]))


def substring_weights(
    data: Dataset, column: str, negative: int, positive: int, k: int, C: float
) -> pd.Series:
    """The string kernel is linear in the substring counts, so its SVM has a weight for each. Ascending."""
    data = data.take(stratified_sample(data, _MAX_TEXTS))
    kept = (data.codes == positive) | (data.codes == negative) | (negative < 0)
    texts, pieces = data.features[column].fillna("")[kept], substring_counter(k).build_analyzer()
    if not any(map(pieces, texts)):
        raise InputError(f"No text is {k} characters long. Choose a smaller k.")
    counter = CountVectorizer(analyzer=pieces)
    counts = normalize(counter.fit_transform(texts))
    path = solve(
        _STRING.gram(counts, counts, k), np.where(data.codes[kept] == positive, 1.0, -1.0), np.array([C])
    )
    return pd.Series(counts.T @ path.beta[0], counter.get_feature_names_out()).sort_values()
