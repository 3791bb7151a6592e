"""What makes two texts alike to the string kernel, and what its SVM learns."""

import sys
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix
from sklearn.preprocessing import normalize

from svmdash.data.dataset import Dataset
from svmdash.data.preprocessing import substring_counter
from svmdash.data.schema import Kind
from svmdash.errors import InputError
from svmdash.runtime.memory import reserved
from svmdash.runtime.progress import Progress
from svmdash.studies.plane.boundary import is_solved, solve
from svmdash.studies.plane.projection import REST
from svmdash.svm.kernels import STRING
from svmdash.tuning.folds import stratified_sample
from svmdash.wording import tr

SUBSTRINGS_SHOWN = 14
_MAX_TEXTS = 1500
_MIN_MESSAGES = 8
_MIN_MESSAGE_LENGTH = 6
_BYTES_A_CHARACTER = 150


@dataclass(frozen=True, eq=False)
class SharedSubstrings:
    parts: pd.Series
    """These say what each shared substring adds to the kernel, largest first."""
    dot_product: int
    first_squares: int
    second_squares: int
    """These are the sums of each text's squared counts."""

    @property
    def value(self) -> float:
        return cosine(self.dot_product, self.first_squares, self.second_squares)


@dataclass(frozen=True, eq=False)
class SubstringWeights:
    strongest: pd.Series
    """These are the weights of largest size, in falling order of size."""
    fitted_rows: int
    available_rows: int
    finished: bool


def cosine(dot_product: float, first_squares: float, second_squares: float) -> float:
    return float(dot_product / np.sqrt(first_squares * second_squares)) if dot_product else 0.0


def message_column(data: Dataset) -> str | None:
    """Return a column of short messages, which are read as categories if they repeat."""
    lengths = {}
    for name in data.columns_of(Kind.CATEGORY):
        values = data.features[name].dropna().drop_duplicates().astype(str)
        if len(values) >= _MIN_MESSAGES or values.str.count(" ").mean() >= 1:
            lengths[name] = values.str.len().mean()
    longest = max(lengths, key=lambda name: lengths[name], default=None)
    return longest if longest and lengths[longest] >= _MIN_MESSAGE_LENGTH else None


def two_examples(data: Dataset, column: str, code: int) -> list[str]:
    """Return the first two texts of a class."""
    rows = np.resize(np.flatnonzero(data.codes == code), 2)
    return _texts(data, column, rows)


def shared_substrings(first: str, second: str, length: int) -> SharedSubstrings:
    pieces = substring_counter(length).build_analyzer()
    first_counts = Counter(pieces(first))
    second_counts = Counter(pieces(second))
    shared = sorted(first_counts.keys() & second_counts.keys())
    products = pd.Series([first_counts[each] * second_counts[each] for each in shared], shared, float)
    first_squares = sum(count**2 for count in first_counts.values())
    second_squares = sum(count**2 for count in second_counts.values())
    parts = products.sort_values(ascending=False, kind="stable") / np.sqrt(first_squares * second_squares)
    return SharedSubstrings(parts, int(products.sum()), first_squares, second_squares)


def count_substrings(texts: list[str], length: int) -> tuple[csr_matrix, np.ndarray]:
    """Return the counts by [text, substring], and where each substring starts in the joined texts.

    The substrings are in alphabetical order. They are numbered by adding one character at a time, which is
    several times quicker than making a string of each, as `CountVectorizer` does.
    """
    characters = np.array(list(map(ord, "".join(texts))))
    sizes = [len(text) for text in texts]
    owners = np.repeat(np.arange(len(texts)), sizes)
    starts = np.flatnonzero(np.arange(len(characters)) + length <= np.cumsum(sizes)[owners])
    numbers = np.zeros(len(starts), np.int64)
    for offset in range(length):
        numbers, _ = pd.factorize(numbers * (sys.maxunicode + 1) + characters[starts + offset], sort=True)
    places = np.empty(numbers.max() + 1, int)
    places[numbers] = starts
    return csr_matrix((np.ones(len(starts)), (owners[starts], numbers)), (len(texts), len(places))), places


def substring_weights(
    data: Dataset, column: str, classes: tuple[int, int], length: int, C: float, progress: Progress
) -> SubstringWeights:
    """Fit two classes. The kernel is linear in the substring counts, so its SVM has a weight for each."""
    negative, positive = classes
    rows = np.flatnonzero(np.isin(data.codes, classes) | (negative == REST))
    fitted = rows[stratified_sample(data.take(rows), _MAX_TEXTS)]
    # This is each text as the kernel reads it, with a run of white space as one space.
    characters = substring_counter(1).build_analyzer()
    texts = ["".join(characters(text)) for text in _texts(data, column, fitted)]
    if max(map(len, texts)) < length:
        raise InputError(tr("No text has {length} characters. Choose shorter substrings.", length=length))
    with reserved(_BYTES_A_CHARACTER * sum(map(len, texts)) + 4 * len(texts) ** 2, progress):
        counts, places = count_substrings(texts, length)
        counts = normalize(counts)
        progress.report(0.5)
        gram = STRING.gram(counts, counts, length)
        path = solve(gram, np.where(data.codes[fitted] == positive, 1.0, -1.0), np.array([C]))
        weights = counts.T @ path.beta[0]
        largest = np.argsort(-np.abs(weights), kind="stable")[:SUBSTRINGS_SHOWN]
    joined = "".join(texts)
    strongest = pd.Series(weights[largest], [joined[place : place + length] for place in places[largest]])
    return SubstringWeights(strongest, len(fitted), len(rows), is_solved(gram, path))


def _texts(data: Dataset, column: str, rows: np.ndarray) -> list[str]:
    return data.features[column].iloc[rows].astype("str").fillna("").tolist()
