"""This module checks a user's choices for a model against the data, and fills in the defaults."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.data.encoder import Encoder
from svmdash.data.preprocessing import (
    SCALINGS,
    Preprocessing,
    WordEncoder,
    substring_counts,
    text_transformer,
)
from svmdash.data.schema import Kind
from svmdash.errors import InputError
from svmdash.svm.kernels import Kernel, kernel_named
from svmdash.wording import comma_separated, quoted, tr

ClassWeight = str | Mapping[Any, float] | None

SMALLEST_SETTING = 1e-12
LARGEST_SETTING = 1e12
_LARGEST_UNSCALED = 1e12
_LARGEST_NUMBER = 1e150
_STRAY_CLASS_ROWS = 10


@dataclass(frozen=True)
class ModelSpec:
    """A specification is everything about a model but C and the kernel's own setting."""

    kernel: Kernel
    preprocessing: Preprocessing
    class_weight: ClassWeight
    text: str | None = None
    """A text kernel reads this column."""

    @property
    def keywords(self) -> dict[str, Any]:
        """Return the choices as `sweep` and `fit` take them."""
        common = {
            "kernel": self.kernel.name,
            "scaling": self.preprocessing.scaling,
            "class_weight": self.class_weight,
        }
        return common | ({} if self.text is None else {"text": self.text})

    def class_weights(self, classes: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """Return the factor on C for each class, as scikit-learn works it out from the training rows."""
        if self.class_weight == "balanced":
            return sizes.sum() / (np.count_nonzero(sizes) * np.maximum(sizes, 1))
        given = self.class_weight if isinstance(self.class_weight, Mapping) else {}
        return np.array([given.get(label, 1.0) for label in classes.tolist()], dtype=float)

    def problem(
        self, classes: np.ndarray, codes: np.ndarray, sample_weight: np.ndarray | float = 1.0
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return where each class starts in rows that are sorted by class, and each row's factor on C."""
        sizes = np.bincount(codes, minlength=len(classes))
        weights = self.class_weights(classes, sizes * sample_weight) * sample_weight
        return np.concatenate([[0], np.cumsum(sizes)]), weights[codes]

    def encoder(
        self, data: Dataset, tree_weights: dict[bytes, np.ndarray] | None = None
    ) -> Encoder | WordEncoder:
        """Return what prepares `data` inside each fold, for a kernel that does not read substrings."""
        if self.text is not None:
            return WordEncoder(data.features[self.text])
        return Encoder(self.preprocessing, data.features, data.codes, tree_weights)

    def encode_all(self, data: Dataset, value: float | None = None) -> Any:
        """Return every row as the kernel sees it. Nothing is held out."""
        if self.kernel.reads_substrings:
            return substring_counts(data.features[self.text], int(value or 1))
        return self.encoder(data).encode()

    def steps(self, value: Any, **text_options: int) -> list[tuple[str, Any]]:
        """Return the named, unfitted steps of a pipeline that come before its SVM."""
        if self.text is None:
            return [("prepare", self.preprocessing.transformer()), *self.preprocessing.supervised_steps()]
        length = value if self.kernel.reads_substrings else None
        return [("prepare", text_transformer(self.text, length, **text_options))]


def is_imbalanced(data: Dataset) -> bool:
    """Say whether the largest class is over three times the smallest.

    A few stray rows should not decide how the other classes are scored, so classes under ten rows are set
    aside, but only where two larger classes remain.
    """
    sizes = data.class_sizes[data.class_sizes >= _STRAY_CLASS_ROWS]
    if len(sizes) < 2:
        sizes = data.class_sizes
    return bool(len(sizes) and sizes.max() > 3 * sizes.min())


def default_kernel(data: Dataset) -> str:
    return "gaussian" if data.columns_of(Kind.NUMBER, Kind.DATE, Kind.CATEGORY) else "string"


def check_dataset(data: Dataset) -> None:
    if not isinstance(data, Dataset):
        raise InputError(
            tr(
                "Expected a Dataset, not a {kind}. Pass it through svmdash.load first.",
                kind=type(data).__name__,
            )
        )
    if len(data.classes) < 2:
        raise InputError(
            tr("These rows hold fewer than two classes, so there is nothing to tell apart. Add more rows.")
        )


def model_spec(
    data: Dataset,
    kernel: str | None = None,
    scaling: str | None = None,
    class_weight: ClassWeight = "auto",
    text: str | None = None,
) -> ModelSpec:
    check_dataset(data)
    chosen = kernel_named(default_kernel(data) if kernel is None else kernel)
    if scaling is None:
        scaling = chosen.default_scaling
    if not isinstance(scaling, str) or scaling not in SCALINGS:
        raise InputError(
            tr(
                "There is no scaling called {name}. Choose one of: {choices}.",
                name=repr(scaling),
                choices=comma_separated(SCALINGS),
            )
        )
    weights = _class_weight(data, class_weight)
    if chosen.reads_text:
        return ModelSpec(chosen, Preprocessing.of(data, "none"), weights, _text_column(data, chosen, text))
    preprocessing = Preprocessing.of(data, scaling, chosen.needs_non_negative)
    _check_numbers(data, chosen, preprocessing)
    return ModelSpec(chosen, preprocessing, weights)


def positive_values(name: str, values: Any, allowed: range | None = None) -> np.ndarray:
    """Check one number or several, and return them in the order given, without repeats."""
    try:
        numbers = np.atleast_1d(np.asarray(values, dtype=float))
    except (TypeError, ValueError):
        numbers = np.empty(0)
    if numbers.ndim != 1 or not len(numbers):
        raise InputError(tr("{name} must be a number or a list of numbers, such as [1, 2, 3].", name=name))
    for number in numbers.tolist():
        if allowed is not None and number not in allowed:
            raise InputError(
                tr(
                    "{name} is {number:g}. Choose a whole number from {low} to {high}.",
                    name=name,
                    number=number,
                    low=allowed[0],
                    high=allowed[-1],
                )
            )
        if not SMALLEST_SETTING <= number <= LARGEST_SETTING:
            raise InputError(
                tr(
                    "{name} is {number:g}, but must be greater than 0. "
                    "Choose a value from {low:g} to {high:g}, such as 1.",
                    name=name,
                    number=number,
                    low=SMALLEST_SETTING,
                    high=LARGEST_SETTING,
                )
            )
    return np.array(list(dict.fromkeys(numbers.tolist())), dtype=float if allowed is None else int)


def axis_values(kernel: Kernel, **given: Any) -> np.ndarray | None:
    """Return whichever of `sigma`, `degree` and `k` this kernel has. Giving another is a mistake."""
    axis = kernel.axis
    for keyword, values in given.items():
        if values is None:
            continue
        if axis is None:
            raise InputError(
                tr("The {kernel} kernel has no {setting}. Leave it out.", kernel=kernel.name, setting=keyword)
            )
        if keyword != axis.keyword:
            raise InputError(
                tr(
                    "The {kernel} kernel has no {setting}. Give {other} in its place.",
                    kernel=kernel.name,
                    setting=keyword,
                    other=axis.keyword,
                )
            )
    if axis is None or given[axis.keyword] is None:
        return None
    return positive_values(axis.keyword, given[axis.keyword], axis.whole_numbers)


def _class_weight(data: Dataset, choice: ClassWeight) -> ClassWeight:
    if isinstance(choice, Mapping):
        for label, weight in choice.items():
            if label not in data.classes.tolist():
                raise InputError(
                    tr(
                        "class_weight names {label}, which is not a class. Use the labels as loaded.",
                        label=repr(label),
                    )
                )
            positive_values(tr("The weight of class {label}", label=repr(label)), [weight])
        return dict(choice)
    if not isinstance(choice, str | None) or choice not in ("auto", "balanced", None):
        raise InputError(
            tr(
                'class_weight is {choice}. Choose "auto", "balanced", None or a dict by class.',
                choice=repr(choice),
            )
        )
    if choice == "auto":
        return "balanced" if is_imbalanced(data) else None
    return choice


def _text_column(data: Dataset, kernel: Kernel, name: str | None) -> str:
    if name is not None:
        if name not in data.columns_of(Kind.TEXT, Kind.CATEGORY):
            raise InputError(
                tr("There is no text column called {name}. Name one that holds text.", name=quoted(name))
            )
        return name
    texts = data.columns_of(Kind.TEXT)
    if not texts:
        raise InputError(
            tr(
                "The {kernel} kernel reads a text column, and this table has none. Choose another kernel.",
                kernel=kernel.name,
            )
        )
    return max(texts, key=lambda column: data.features[column].str.len().sum())


def _check_numbers(data: Dataset, kernel: Kernel, preprocessing: Preprocessing) -> None:
    if not preprocessing.numbers and not preprocessing.categories:
        raise InputError(
            tr(
                "The {kernel} kernel reads numbers and categories, and this table has only text. "
                "Choose the string kernel or the words kernel.",
                kernel=kernel.name,
            )
        )
    unscaled = preprocessing.scaling == "none"
    centred = not unscaled and preprocessing.scaling != "minmax"
    if preprocessing.non_negative and centred and preprocessing.numbers:
        raise InputError(
            tr(
                "This scaling makes values negative, which the {kernel} kernel cannot take. "
                "Choose minmax scaling.",
                kernel=kernel.name,
            )
        )
    numbers = preprocessing.numbers_of(data.features)
    negative = (numbers < 0).any(axis=0)
    if preprocessing.non_negative and unscaled and negative.any():
        raise InputError(
            tr(
                "Column {column} has negative values, which the {kernel} kernel cannot take. "
                "Choose minmax scaling, or leave the column out.",
                column=quoted(preprocessing.numbers[negative.argmax()]),
                kernel=kernel.name,
            )
        )
    largest = _LARGEST_UNSCALED if unscaled else _LARGEST_NUMBER
    huge = (np.abs(numbers) > largest).any(axis=0)
    if not huge.any():
        return
    column = quoted(preprocessing.numbers[huge.argmax()])
    if unscaled:
        raise InputError(
            tr(
                "Column {column} has values beyond {largest:g}, too large to compute with. "
                "Choose a scaling, or leave the column out.",
                column=column,
                largest=largest,
            )
        )
    raise InputError(
        tr(
            "Column {column} has values beyond {largest:g}, too large to compute with. "
            "Divide it by a constant, or leave the column out.",
            column=column,
            largest=largest,
        )
    )
