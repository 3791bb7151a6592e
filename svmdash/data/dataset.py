"""The immutable table that every study works on."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Real
from typing import Literal

import numpy as np
import pandas as pd

from svmdash.data.counting import tally_whole_numbers
from svmdash.data.schema import Kind, Schema
from svmdash.data.series import share_with_two_classes, worth_in_a_series
from svmdash.data.splits import (
    check_enough_groups,
    checked_seed,
    consecutive_parts,
    shares_with_a_test,
    stratified_parts,
    units_of,
)
from svmdash.errors import InputError
from svmdash.wording import listed, quoted, tr

MIN_ROWS_FOR_A_TEST = 50
TEST_PARTS = 5
MAX_TEST_SIZE = 0.5
_HARMLESS_OVERLAP = 0.1


@dataclass(frozen=True, eq=False)
class Dataset:
    """A Dataset holds labelled rows, and knows which of them must stay together in a split.

    The index of `features`, `labels` and `extras` is each row's place in its table.

    Examples
    --------
    >>> import pandas as pd, svmdash
    >>> data = svmdash.load(pd.DataFrame({"x": [0.5, 1.5, 2.5, 3.5], "label": list("abab")}))
    >>> len(data), data.classes.tolist(), data.split_by
    (4, ['a', 'b'], 'random')
    """

    features: pd.DataFrame
    """Features are unscaled: float64 for numbers and dates, `str` for the others, NaN where missing."""
    labels: pd.Series
    kinds: Mapping[str, Kind]
    """Every column but the label has a kind, in the table's order, left-out ones included."""
    name: str = "table"
    notes: tuple[str, ...] = ()
    extras: pd.DataFrame = field(default_factory=pd.DataFrame, repr=False)
    """These columns are neither features nor the label."""
    group: str | None = None
    """The groups in this column of `extras` stay together in every split."""
    schema: Schema = field(default=Schema(), repr=False)
    order: np.ndarray | None = field(default=None, repr=False)
    """In a time series, this is each row's rank in time. Rows of one moment share a rank."""
    time: str | None = None
    """This column of `extras` gave `order`. It is None where the order is that of the file."""
    split_guessed: bool = False
    """This is true when the group or the time order was found in the data, and not given by the user."""
    validation: "Dataset | None" = field(default=None, repr=False)
    """These further rows are for choosing settings, in place of cross-validation."""

    def __len__(self) -> int:
        return len(self.labels)

    def __repr__(self) -> str:
        shape = f"{len(self):,} rows, {self.features.shape[1]:,} features, {len(self.classes)} classes"
        return f"<Dataset {self.name!r}: {shape}>"

    @cached_property
    def _coded(self) -> tuple[np.ndarray, np.ndarray]:
        if self.labels.dtype == np.int64 and (tally := tally_whole_numbers(self.labels.to_numpy())):
            return tally.codes, tally.values
        codes, classes = pd.factorize(self.labels, sort=True)
        return codes, np.asarray(classes)

    @property
    def codes(self) -> np.ndarray:
        """A row's code is the position of its label in `classes`."""
        return self._coded[0]

    @property
    def classes(self) -> np.ndarray:
        """The distinct labels are sorted as scikit-learn sorts them."""
        return self._coded[1]

    @cached_property
    def class_sizes(self) -> np.ndarray:
        return np.bincount(self.codes)

    def columns_of(self, *kinds: Kind) -> list[str]:
        """Return the feature columns of these kinds, in the table's order."""
        return [name for name in self.features.columns.tolist() if self.kinds[name] in kinds]

    def numbers_of(self, names: list[str]) -> list[np.ndarray]:
        """Return the values of these number or date features, to be read only."""
        if not names or self.columns_of(Kind.CATEGORY, Kind.TEXT):
            return [self.features[name].to_numpy(np.float64) for name in names]
        # Features that are all numbers lie in one block, and pandas is slow to hand out its columns.
        block = self.features.to_numpy(np.float64).T
        places = {name: place for place, name in enumerate(self.features.columns.tolist())}
        return [block[places[name]] for name in names]

    @cached_property
    def row_hashes(self) -> np.ndarray:
        """Rows with identical features have equal hashes."""
        return pd.util.hash_pandas_object(self.features, index=False).to_numpy()

    @cached_property
    def groups(self) -> np.ndarray | None:
        """Each group has a number. A row whose group is blank stands alone."""
        if self.group is None:
            return None
        codes = pd.factorize(self.extras[self.group])[0]
        return np.where(codes < 0, len(self) + np.arange(len(self)), codes)

    @cached_property
    def units(self) -> np.ndarray:
        """Rows that are not independent share a number: copies, and the members of one group."""
        return units_of(self.row_hashes, self.groups, TEST_PARTS)

    @cached_property
    def independence(self) -> float:
        """One row is worth this many independent rows.

        The rows of a unit tend to be right or wrong together, and so do neighbours in a time series.
        """
        worth = float(len(self) / np.sum(np.bincount(self.units) ** 2))
        if self.order is None:
            return worth
        return min(worth, worth_in_a_series(self.codes, self.order))

    @cached_property
    def default_test_size(self) -> float:
        """This is a fifth, or more where the last fifth of a time series has only one class."""
        if self.order is None or self.groups is not None or len(self) < MIN_ROWS_FOR_A_TEST:
            return 1 / TEST_PARTS
        return share_with_two_classes(self.codes, self.order, TEST_PARTS, MAX_TEST_SIZE)

    @property
    def split_by(self) -> Literal["time", "group", "random"]:
        """This says how the rows are divided. A random split still keeps copies of a row together."""
        if self.order is not None:
            return "time"
        return "random" if self.group is None else "group"

    @cached_property
    def digest(self) -> str:
        """The digest changes whenever anything that a result depends on does. It keys every cache."""
        outline = (list(self.features), dict(self.kinds), self.labels.name, self.classes.tolist(), self.group)
        digest = hashlib.blake2b(repr(outline).encode(), digest_size=16)
        for part in (self.row_hashes, self.codes, self.labels.index.to_numpy(), self.groups, self.order):
            if part is not None:
                digest.update(part.tobytes())
        if self.validation is not None:
            digest.update(self.validation.digest.encode())
        return digest.hexdigest()

    def take(self, rows: np.ndarray) -> "Dataset":
        """Return the rows at these positions."""
        return replace(
            self,
            features=self.features.iloc[rows],
            labels=self.labels.iloc[rows],
            extras=self.extras.iloc[rows] if len(self.extras.columns) else self.extras,
            order=None if self.order is None else self.order[rows],
        )

    def check_groups(self) -> None:
        """Raise InputError if there are too few groups to make a test part and folds."""
        if self.groups is not None:
            check_enough_groups(self.groups, TEST_PARTS if len(self) >= MIN_ROWS_FOR_A_TEST else 3)

    def parts(self, count: int, seed: int) -> np.ndarray:
        """Deal the rows into `count` equal parts, and return the part of each row.

        Where up to five parts are asked for and there are fewer groups, each group is a part.
        """
        if self.groups is not None and count <= TEST_PARTS:
            count = int(np.clip(len(np.unique(self.groups)), 2, count))
        return self._deal(np.full(count, 1 / count), seed)

    def _deal(self, shares: np.ndarray, seed: int) -> np.ndarray:
        """Every split in the project is made here."""
        seed = checked_seed(seed)
        if self.groups is not None:
            check_enough_groups(self.groups, len(shares))
        if self.order is not None:
            return consecutive_parts(self.order, self.groups, shares)
        # More parts than usual must not be a reason to separate copies, while there are enough sets.
        has_enough_units = self.units.max() + 1 >= len(shares)
        units = self.units if has_enough_units else units_of(self.row_hashes, self.groups, len(shares))
        return stratified_parts(self.codes, units, shares, seed)

    def split(self, seed: int = 0, test_size: float | None = None) -> tuple["Dataset", "Dataset"]:
        """Divide the rows into a training part and a test part.

        Both parts have the classes in about the same proportions. Copies of a row, and the rows of a group,
        stay on one side. The test part of a time series is its last rows.

        Parameters
        ----------
        seed : int
            Another seed gives another split, except in a time series.
        test_size : float, optional
            The share of the rows to test on, from 0 to 0.5. By default it is a fifth, or more where the last
            fifth of a time series has only one class.

        Returns
        -------
        train, test : Dataset
            With fewer than 50 rows in all, the test part is empty.

        Examples
        --------
        >>> import pandas as pd, svmdash
        >>> data = svmdash.load(pd.DataFrame({"x": [n**0.5 for n in range(100)], "label": list("ab" * 50)}))
        >>> [len(part) for part in data.split(seed=1, test_size=0.3)]
        [70, 30]
        """
        checked_seed(seed)
        if test_size is None:
            test_size = self.default_test_size
        if not isinstance(test_size, Real) or not 0 <= test_size <= MAX_TEST_SIZE:
            raise InputError(
                tr(
                    "The size of the test part is {size}. Choose a share of the rows from 0 to {largest}.",
                    size=quoted(test_size),
                    largest=MAX_TEST_SIZE,
                )
            )
        held_back = np.zeros(len(self), dtype=bool)
        if len(self) >= MIN_ROWS_FOR_A_TEST and test_size > 0:
            held_back = self._deal(shares_with_a_test(test_size, TEST_PARTS), seed) == 0
            held_back &= ~self._needed_for_training(held_back)
        test = replace(self.take(np.flatnonzero(held_back)), validation=None)
        return self.take(np.flatnonzero(~held_back)), test

    def _needed_for_training(self, held_back: np.ndarray) -> np.ndarray:
        """Mark the rows of classes that would have under two training rows, and the rest of their units."""
        left_to_train = np.bincount(self.codes[~held_back], minlength=len(self.classes))
        is_needed = (left_to_train < 2)[self.codes]
        return np.isin(self.units, self.units[is_needed])

    def with_validation(self, validation: "Dataset") -> "Dataset":
        """Return these rows with a validation part, on which tuning chooses in place of folds."""
        missing = [name for name in self.features if name not in validation.features]
        if missing:
            raise InputError(
                tr(
                    "The validation rows lack these columns: {columns}. "
                    "Use a file with the same columns as the training table.",
                    columns=listed(missing),
                )
            )
        unknown = [label for label in validation.classes.tolist() if label not in self.classes.tolist()]
        if unknown:
            raise InputError(
                tr(
                    "The validation rows have classes that the training table lacks: {classes}. "
                    "Write the labels in the same way in both.",
                    classes=listed(unknown),
                )
            )
        # Where the table repeats itself, as with a few yes/no columns, equal rows are only to be expected.
        usual = pd.Index(self.row_hashes).duplicated(keep=False).mean()
        repeated = pd.Index(validation.row_hashes).isin(self.row_hashes)
        if repeated.mean() > 2 * usual + _HARMLESS_OVERLAP:
            raise InputError(
                tr(
                    "{count:,} of the {total:,} validation rows are also training rows, so a model that only "
                    "remembers them would win. Use rows that are not in the training table.",
                    count=int(repeated.sum()),
                    total=len(repeated),
                )
            )
        return replace(self, validation=validation)

    def validation_split(self) -> tuple["Dataset", list[tuple[np.ndarray, np.ndarray]]]:
        """Return these rows followed by the validation rows, and the positions of both, to use as `cv`."""
        if self.validation is None:
            raise InputError(tr("This table has no validation part. Use cross-validation."))
        features = [self.features, self.validation.features[self.features.columns]]
        labels = [self.labels, self.validation.labels.rename(self.labels.name)]
        both = Dataset(
            features=pd.concat(features, ignore_index=True),
            labels=pd.concat(labels, ignore_index=True),
            kinds=self.kinds,
            name=self.name,
            schema=self.schema,
        )
        return both, [(np.arange(len(self)), np.arange(len(self), len(both)))]
