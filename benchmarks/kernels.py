"""Each kernel's default grid, against the quickest plain scikit-learn route to the same scores.

That route builds one Gram matrix for each fold and value, and fits SVC(kernel="precomputed") in two threads.
"""

from functools import partial
from statistics import geometric_mean

import numpy as np
from joblib import Parallel, delayed
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import pairwise
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

import svmdash
from benchmarks.common import print_table, table, timed
from svmdash.data.preprocessing import word_counter
from svmdash.io.samples import sample
from svmdash.svm.kernels import KERNELS, gamma_of, intersection_kernel

NUMBERS = {"sonar": None, "svmguide2": None, "banknote": None, "digits": 1000}
TEXTS = {"promoters": None, "dna": None, "sms_spam": 2000}


def grams(data: svmdash.Dataset, grid: svmdash.Grid, fold, by_length):
    """Rows as in `fold.rows`, against its training rows."""
    name = grid.spec.kernel.name
    if name == "string":
        return (whole[np.ix_(fold.rows, fold.training_rows)] for whole in by_length)
    if name == "words":
        texts = data.features[grid.spec.text].to_numpy()[fold.rows]
        counts = word_counter().fit(texts[: fold.training]).transform(texts)
        return [pairwise.linear_kernel(counts, counts[: fold.training])]
    scaler = StandardScaler() if grid.spec.preprocessing.scaling == "standard" else MinMaxScaler(clip=True)
    X = data.features.to_numpy()[fold.rows]
    X = scaler.fit(X[: fold.training]).transform(X)
    both = (X, X[: fold.training])
    if name in ("gaussian", "chi2"):
        apart = (
            pairwise.euclidean_distances(*both, squared=True)
            if name == "gaussian"
            else -pairwise.additive_chi2_kernel(*both)
        )
        return (np.exp(-gamma_of(sigma) * apart) for sigma in grid.values)
    if name == "laplacian":
        apart = pairwise.manhattan_distances(*both)
        return (np.exp(-apart / sigma) for sigma in grid.values)
    if name == "polynomial":
        return (pairwise.polynomial_kernel(*both, degree) for degree in grid.values)
    return [pairwise.linear_kernel(*both) if name == "linear" else intersection_kernel(*both)]


def plain_route(data: svmdash.Dataset, grid: svmdash.Grid) -> np.ndarray:
    by_length = []
    for k in grid.values.tolist() if grid.spec.kernel.reads_substrings else ():
        counter = CountVectorizer(analyzer="char", ngram_range=(k, k), lowercase=False)
        by_length.append(pairwise.cosine_similarity(counter.fit_transform(data.features[grid.spec.text])))

    def score(gram, fold, C: float) -> float:
        cut, y = fold.training, data.codes[fold.rows]
        return SVC(C=C, kernel="precomputed").fit(gram[:cut], y[:cut]).score(gram[cut:], y[cut:])

    fits = (
        delayed(score)(gram, f, C)
        for f in grid.folds
        for gram in grams(data, grid, f, by_length)
        for C in grid.Cs
    )
    with threadpool_limits(1):
        scores = Parallel(2, prefer="threads")(fits)
    return np.reshape(scores, (len(grid.folds), len(grid.values), -1)).mean(axis=0).T


def row(kernel: str) -> list[str]:
    gains, gap = {}, 0.0
    for name, rows in (TEXTS if KERNELS[kernel].reads_text else NUMBERS).items():
        data = sample(name) if name == "dna" else table(name, rows)
        ours = partial(svmdash.sweep, data, kernel=kernel, metric="accuracy", class_weight=None)
        ours()
        quick, grid = timed(ours, 3)
        slow, scores = timed(partial(plain_route, data, grid))
        gains[name], gap = slow / quick, max(gap, np.abs(scores - grid.validation.to_numpy()).max())
    each = ", ".join(f"{name} {gain:.1f}×" for name, gain in gains.items())
    return [kernel, each, f"{geometric_mean(gains.values()):.1f}×", f"{gap:.4f}"]


def main() -> None:
    print_table(["Kernel", "Gain on each table", "Geometric mean", "Largest score gap"], map(row, KERNELS))
