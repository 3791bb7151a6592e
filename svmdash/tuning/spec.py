"""A user's choices for a model, checked against the data and with the defaults filled in."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.data.preprocessing import SCALINGS, Encoder, Preprocessing, substring_counts
from svmdash.data.schema import Kind
from svmdash.errors import InputError
from svmdash.svm.kernels import Axis, Kernel, kernel_named

ClassWeight = str | Mapping[Any, float] | None

SMALLEST_SETTING, LARGEST_SETTING = 1e-12, 1e12
_LARGEST_UNSCALED, _LARGEST_NUMBER = 1e12, 1e150


@dataclass(frozen=True)
class ModelSpec:
    """Everything about a model but C and the kernel's own setting."""

    kernel: Kernel
    preprocessing: Preprocessing
    class_weight: ClassWeight
    text: str | None = None
    """The column that the string kernel reads."""

    @property
    def keywords(self) -> dict[str, Any]:
        """As `sweep` and `fit` take them."""
        common = {
            "kernel": self.kernel.name,
            "scaling": self.preprocessing.scaling,
            "class_weight": self.class_weight,
        }
        return common | ({} if self.text is None else {"text": self.text})

    def class_weights(self, classes: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """The factor on C for each class, as scikit-learn works it out from the training rows."""
        if self.class_weight == "balanced":
            return sizes.sum() / (np.count_nonzero(sizes) * np.maximum(sizes, 1))
        given = self.class_weight if isinstance(self.class_weight, Mapping) else {}
        return np.array([given.get(label, 1.0) for label in classes.tolist()], dtype=float)

    def problem(
        self, classes: np.ndarray, codes: np.ndarray, sample_weight: np.ndarray | float = 1.0
    ) -> tuple[np.ndarray, np.ndarray]:
        """For training rows sorted by class: where each class starts, and each row's factor on C."""
        sizes = np.bincount(codes, minlength=len(classes))
        weights = self.class_weights(classes, sizes * sample_weight) * sample_weight
        return np.concatenate([[0], np.cumsum(sizes)]), weights[codes]

    def encode_all(self, data: Dataset, value: float | None = None) -> Any:
        """Every row as the kernel sees it. For pictures and ranges only: nothing is held out."""
        if self.text is not None:
            return substring_counts(data.features[self.text], int(value or 1))
        return Encoder(self.preprocessing, data.features).encode()


def is_imbalanced(data: Dataset) -> bool:
    """Whether the largest class is over three times the smallest, classes under ten rows aside."""
    sizes = data.class_sizes[data.class_sizes >= 10]
    return bool(len(sizes) and sizes.max() > 3 * sizes.min())


def default_kernel(data: Dataset) -> str:
    return "gaussian" if data.columns_of(Kind.NUMBER, Kind.DATE, Kind.CATEGORY) else "string"


def model_spec(
    data: Dataset,
    kernel: str | None = None,
    scaling: str | None = None,
    class_weight: ClassWeight = "auto",
    text: str | None = None,
) -> ModelSpec:
    if not isinstance(data, Dataset):
        raise InputError(
            f"Expected a Dataset, not a {type(data).__name__}. Pass it through svmdash.load first."
        )
    if len(data.classes) < 2:
        raise InputError(
            "These rows hold fewer than two classes, so there is nothing to tell apart. Add more rows."
        )
    chosen = kernel_named(default_kernel(data) if kernel is None else kernel)
    scaling = chosen.default_scaling if scaling is None else scaling
    if scaling not in SCALINGS:
        raise InputError(f"There is no scaling called {scaling!r}. Choose one of: {', '.join(SCALINGS)}.")
    preprocessing = Preprocessing.of(data, scaling, chosen.reads == "non-negative numbers")
    if chosen.reads == "text":
        return ModelSpec(chosen, preprocessing, _class_weight(data, class_weight), _text_column(data, text))
    _check_numbers(data, chosen, preprocessing)
    return ModelSpec(chosen, preprocessing, _class_weight(data, class_weight))


def positive_values(name: str, values: Any, allowed: range | None = None) -> np.ndarray:
    """One number or several, checked, in the order given and without repeats."""
    try:
        numbers = np.atleast_1d(np.asarray(values, dtype=float))
    except (TypeError, ValueError):
        numbers = np.empty(0)
    if numbers.ndim != 1 or not len(numbers):
        raise InputError(f"{name} must be a number or a list of numbers, such as [1, 2, 3].")
    for number in numbers.tolist():
        if allowed is not None and number not in allowed:
            raise InputError(
                f"{name} is {number:g}. Choose a whole number from {allowed[0]} to {allowed[-1]}."
            )
        if not SMALLEST_SETTING <= number <= LARGEST_SETTING:
            raise InputError(
                f"{name} is {number:g}, but must be greater than 0. "
                f"Choose a value from {SMALLEST_SETTING:g} to {LARGEST_SETTING:g}, such as 1."
            )
    return np.array(list(dict.fromkeys(numbers.tolist())), dtype=float if allowed is None else int)


def axis_values(kernel: Kernel, **given: Any) -> np.ndarray | None:
    """Of `sigma`, `degree` and `k`, the one that this kernel has; giving another is a mistake."""
    axis: Axis | None = kernel.axis
    for keyword, values in given.items():
        if values is not None and (axis is None or keyword != axis.keyword):
            remedy = f"Give {axis.keyword} in its place." if axis else "Leave it out."
            raise InputError(f"The {kernel.name} kernel has no {keyword}. {remedy}")
    if axis is None or given[axis.keyword] is None:
        return None
    return positive_values(axis.keyword, given[axis.keyword], axis.whole_numbers)


def _class_weight(data: Dataset, choice: ClassWeight) -> ClassWeight:
    if isinstance(choice, Mapping):
        for label, weight in choice.items():
            if label not in data.classes.tolist():
                raise InputError(
                    f"class_weight names {label!r}, which is not a class. Use the labels as loaded."
                )
            positive_values(f"The weight of class {label!r}", [weight])
        return dict(choice)
    if choice not in ("auto", "balanced", None):
        raise InputError(f'class_weight is {choice!r}. Choose "auto", "balanced", None or a dict by class.')
    return ("balanced" if is_imbalanced(data) else None) if choice == "auto" else choice


def _text_column(data: Dataset, name: str | None) -> str:
    texts = data.columns_of(Kind.TEXT)
    if name is not None and name not in data.columns_of(Kind.TEXT, Kind.CATEGORY):
        raise InputError(f"There is no text column called “{name}”. Name one that holds text.")
    if name is None and not texts:
        raise InputError(
            "The string kernel reads a text column, and this table has none. Choose another kernel."
        )
    return name or max(texts, key=lambda column: data.features[column].str.len().sum())


def _check_numbers(data: Dataset, kernel: Kernel, preprocessing: Preprocessing) -> None:
    if not preprocessing.numbers and not preprocessing.categories:
        raise InputError(
            f"The {kernel.name} kernel reads numbers and categories, and this table has only text. "
            "Choose the string kernel."
        )
    if preprocessing.non_negative and preprocessing.scaling == "standard" and preprocessing.numbers:
        raise InputError(
            f"Standard scaling makes values negative, which the {kernel.name} kernel cannot take. "
            "Choose minmax scaling."
        )
    numbers = preprocessing.numbers_of(data.features)
    unscaled = preprocessing.scaling == "none"
    if preprocessing.non_negative and unscaled and (negative := (numbers < 0).any(axis=0)).any():
        raise InputError(
            f"Column “{preprocessing.numbers[negative.argmax()]}” has negative values, which the "
            f"{kernel.name} "
            "kernel cannot take. Choose minmax scaling, or leave the column out."
        )
    largest = _LARGEST_UNSCALED if unscaled else _LARGEST_NUMBER
    if (huge := (np.abs(numbers) > largest).any(axis=0)).any():
        remedy = "Choose a scaling" if unscaled else "Divide it by a constant"
        raise InputError(
            f"Column “{preprocessing.numbers[huge.argmax()]}” has values beyond {largest:g}, too large to "
            f"compute with. {remedy}, or leave the column out."
        )
