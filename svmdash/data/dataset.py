"""The immutable table that every study works on."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from svmdash.data.schema import Kind, Schema
from svmdash.data.splits import assign_parts, units_of

MIN_ROWS_FOR_A_TEST = 50
TEST_PARTS = 5


@dataclass(frozen=True, eq=False)
class Dataset:
    """Labelled rows. The index of `features`, `labels` and `extras` is each row's place in its table."""

    features: pd.DataFrame
    """Unscaled: float64 for numbers and dates, `str` for categories and text, NaN where missing."""
    labels: pd.Series
    kinds: Mapping[str, Kind]
    """The kind of every column but the label, in the table's order, left-out ones included."""
    name: str = "table"
    notes: tuple[str, ...] = ()
    extras: pd.DataFrame = field(default_factory=pd.DataFrame, repr=False)
    """The columns that are neither features nor the label."""
    group: str | None = None
    """A column of `extras` whose groups stay together in every split."""
    schema: Schema = field(default=Schema(), repr=False)

    def __len__(self) -> int:
        return len(self.labels)

    def __repr__(self) -> str:
        shape = f"{len(self):,} rows, {self.features.shape[1]:,} features, {len(self.classes)} classes"
        return f"<Dataset {self.name!r}: {shape}>"

    @cached_property
    def _coded(self) -> tuple[np.ndarray, np.ndarray]:
        codes, classes = pd.factorize(self.labels, sort=True)
        return codes, np.asarray(classes)

    @property
    def codes(self) -> np.ndarray:
        """Each row's position in `classes`."""
        return self._coded[0]

    @property
    def classes(self) -> np.ndarray:
        """The distinct labels, sorted as scikit-learn sorts them."""
        return self._coded[1]

    @cached_property
    def class_sizes(self) -> np.ndarray:
        return np.bincount(self.codes)

    def columns_of(self, *kinds: Kind) -> list[str]:
        """The feature columns of these kinds, in the table's order."""
        return [name for name in self.features.columns.tolist() if self.kinds[name] in kinds]

    @cached_property
    def row_hashes(self) -> np.ndarray:
        """Equal for rows whose features are identical."""
        return pd.util.hash_pandas_object(self.features, index=False).to_numpy()

    @cached_property
    def groups(self) -> np.ndarray | None:
        """A number for each row's group. Rows with a blank group each stand alone."""
        if self.group is None:
            return None
        codes = pd.factorize(self.extras[self.group])[0]
        return np.where(codes < 0, len(self) + np.arange(len(self)), codes)

    @cached_property
    def units(self) -> np.ndarray:
        """Equal for rows that are not independent: copies, and members of one group."""
        count = TEST_PARTS if self.groups is None else 1
        return units_of(self.codes, self.row_hashes, self.groups, count)

    @cached_property
    def digest(self) -> str:
        """Changes whenever anything that a result depends on does; it keys every cache."""
        outline = (list(self.features), dict(self.kinds), self.labels.name, self.classes.tolist(), self.group)
        digest = hashlib.blake2b(repr(outline).encode(), digest_size=16)
        for part in (self.row_hashes, self.codes, self.labels.index.to_numpy(), self.groups):
            if part is not None:
                digest.update(part.tobytes())
        return digest.hexdigest()

    def take(self, rows: np.ndarray) -> "Dataset":
        """The rows at these positions."""
        extras = self.extras.iloc[rows] if len(self.extras.columns) else self.extras
        return replace(self, features=self.features.iloc[rows], labels=self.labels.iloc[rows], extras=extras)

    def parts(self, count: int, seed: int) -> np.ndarray:
        """Deal the rows into `count` parts; every split in the project is made from this."""
        return assign_parts(self.codes, self.row_hashes, self.groups, count, seed)

    def split(self, seed: int = 0) -> tuple["Dataset", "Dataset"]:
        """A training part and a test part of about a fifth. Under 50 rows the test part is empty."""
        held_back = np.zeros(len(self), dtype=bool)
        if len(self) >= MIN_ROWS_FOR_A_TEST:
            held_back = self.parts(TEST_PARTS, seed) == 0
            left_to_train = np.bincount(self.codes[~held_back], minlength=len(self.classes))
            held_back &= (left_to_train >= 2)[self.codes]
        return self.take(np.flatnonzero(~held_back)), self.take(np.flatnonzero(held_back))
