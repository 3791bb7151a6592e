"""A table seen in two dimensions, and points edited there by hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import blake2b
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from sklearn.decomposition import PCA

from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind
from svmdash.errors import InputError
from svmdash.tuning.folds import stratified_sample
from svmdash.tuning.spec import model_spec
from svmdash.wording import tr

MAX_DRAWN_ROWS = 2000
MAX_COORDINATE = 1e4
DELETED = -1
REST = -1
_BORDER = 0.07

Place = tuple[float, float]
"""A place is in standard deviations from the mean, so it stays where it is when the scaling changes."""


class Edit(NamedTuple):
    """This gives a row's new place and class. A row number past the last one adds a row."""

    row: int
    x: float
    y: float
    code: int


@dataclass(frozen=True, eq=False, kw_only=True)
class Plane:
    points: np.ndarray
    """These are in the scaled units in which models are fitted, and sorted by class."""
    codes: np.ndarray
    rows: np.ndarray
    """Each point has a number, which edits and choices of classes leave alone."""
    positions: np.ndarray
    """For each of those numbers, this is the row's position in the table. Added points have none."""
    classes: np.ndarray
    names: tuple[str, str]
    label: str
    mean: np.ndarray
    spread: np.ndarray
    """The mean and the spread standardise the columns."""
    scaling: str = "standard"
    centre: np.ndarray
    scale: np.ndarray
    """The centre and the scale take the table's units to those of `points`."""
    frame: np.ndarray
    """These are the lower and upper corners of the picture."""
    columns: tuple[int, int] | None
    """These are the axes' positions among the number columns, or None for principal components."""
    has_other_columns: bool
    has_blanks: bool
    table_rows: int
    is_sampled: bool
    chosen: tuple[int, int] | None = None
    """For a pair, these are the table's own numbers of its two classes."""

    def __len__(self) -> int:
        return len(self.codes)

    @property
    def projected(self) -> bool:
        return self.columns is None

    @property
    def is_standard_already(self) -> bool:
        """This is true where standardising changes nothing, as in the generated samples."""
        return bool(np.allclose(self.mean, 0, atol=1e-3) and np.allclose(self.spread, 1, atol=1e-3))

    @property
    def unit(self) -> float:
        """This is the larger of the two standard deviations, in the units of `points`."""
        return float((self.spread / self.scale).max())

    @property
    def size(self) -> float:
        """This is the longer side of the frame."""
        return float(np.ptp(self.frame, axis=0).max())

    @property
    def signs(self) -> np.ndarray:
        return 2.0 * self.codes - 1

    @property
    def row_numbers(self) -> np.ndarray:
        """These number the points as the table does, from 1. Added points follow its last row."""
        added = self.rows - len(self.positions)
        return 1 + np.where(added < 0, self.positions.take(self.rows, mode="clip"), self.table_rows + added)

    @cached_property
    def digest(self) -> str:
        arrays = (self.points, self.codes, self.rows, self.frame, self.centre, self.scale, self.positions)
        words = (self.names, self.label, self.classes.tolist(), self.chosen, self.table_rows, self.scaling)
        facts = (self.columns, self.has_other_columns, self.has_blanks, self.is_sampled)
        content = b"".join(each.tobytes() for each in arrays) + repr((words, facts)).encode()
        return blake2b(content).hexdigest()

    def look(self, code: int) -> int:
        """Return the number of a class's colour and shape, which it keeps when it is one of a pair."""
        return self.chosen[code] if self.chosen else code

    def in_units(self, points: np.ndarray) -> np.ndarray:
        """Return points in the table's units, which the axes show."""
        return np.asarray(points) * self.scale + self.centre

    def points_at(self, places: Sequence[Sequence[float]] | Place | np.ndarray) -> np.ndarray:
        return np.asarray(places, float) * (self.spread / self.scale) + (self.mean - self.centre) / self.scale

    def place_of(self, point: np.ndarray, decimals: int = 3) -> Place:
        """Return a point's place, rounded so that a link can hold it exactly."""
        place = (point - (self.mean - self.centre) / self.scale) / (self.spread / self.scale)
        x, y = place.clip(-MAX_COORDINATE, MAX_COORDINATE).round(decimals).tolist()
        return x, y

    def place_at(self, x: float, y: float) -> Place:
        """Return the place that a gesture points at, kept near the picture."""
        point = (np.array([x, y]) - self.centre) / self.scale
        return self.place_of(point.clip(self.frame[0] - self.size, self.frame[1] + self.size))

    def holding(self, points: np.ndarray) -> "Plane":
        """Return the plane with a frame that holds these points. It grows evenly around its middle."""
        middle = self.frame.mean(axis=0)
        half = self.frame[1] - middle
        needed = (1 + _BORDER) * np.abs(np.reshape(points, (-1, 2)) - middle).max(axis=0, initial=0)
        if (needed <= half).all():
            return self
        half = np.maximum(half, needed)
        return replace(self, frame=np.array([middle - half, middle + half]))

    def take(self, positions: np.ndarray) -> "Plane":
        positions = positions[np.argsort(self.codes[positions], kind="stable")]
        return replace(
            self, points=self.points[positions], codes=self.codes[positions], rows=self.rows[positions]
        )

    def at_most(self, count: int) -> "Plane":
        if len(self) <= count:
            return self
        return replace(self.take(stratified_sample(self.dataset(), count)), is_sampled=True)

    def rescaled(self, scaling: str) -> "Plane":
        """Return the plane under "none" or "minmax", and otherwise standardised.

        Principal components have no units of their own, so "none" leaves them as they are.
        """
        if scaling not in ("none", "minmax") or (self.projected and scaling == "none"):
            scaling = "standard"
        if scaling == self.scaling:
            return self
        values = self.in_units(self.points)
        if scaling == "minmax":
            centre, scale = values.min(axis=0), _nonzero(np.ptp(values, axis=0))
        elif scaling == "none":
            centre, scale = np.zeros(2), np.ones(2)
        else:
            centre, scale = self.mean, self.spread
        frame = (self.in_units(self.frame) - centre) / scale
        points = (values - centre) / scale
        return replace(self, points=points, scaling=scaling, centre=centre, scale=scale, frame=frame)

    def pair(self, negative: int, positive: int) -> "Plane":
        """Return two of the classes, as 0 and 1. `negative` may be REST."""
        kept = (self.codes == positive) | (self.codes == negative) | (negative == REST)
        pair = replace(
            self,
            codes=(self.codes == positive).astype(int),
            classes=np.array(pair_names(self.classes, negative, positive), object),
            chosen=(negative, positive),
        ).take(np.flatnonzero(kept))
        if len(np.unique(pair.codes)) < 2:
            raise InputError(tr("One of the two classes has no rows left. Undo, or choose other classes."))
        return pair

    def edited(self, edits: tuple[Edit, ...]) -> "Plane":
        edits = tuple(edit for edit in edits if edit.code < len(self.classes))
        if not edits:
            return self
        changes = np.array(edits)
        kept = ~np.isin(self.rows, changes[:, 0])
        placed = changes[changes[:, 3] != DELETED]
        moved = self.points_at(placed[:, 1:3])
        plane = replace(
            self,
            points=np.concatenate([self.points[kept], moved]),
            codes=np.concatenate([self.codes[kept], placed[:, 3].astype(int)]),
            rows=np.concatenate([self.rows[kept], placed[:, 0].astype(int)]),
        )
        if len(np.unique(plane.codes)) < 2:
            raise InputError(tr("The edits leave fewer than two classes. Undo them, or reset."))
        return plane.take(np.argsort(plane.rows)).holding(moved)

    def dataset(self, name: str = "2-D view") -> Dataset:
        features = pd.DataFrame(self.in_units(self.points), columns=list(self.names))
        labels = pd.Series(self.classes[self.codes].tolist(), name=self.label)
        return Dataset(features, labels, dict.fromkeys(self.names, Kind.NUMBER), name)


def pair_names(classes: np.ndarray, negative: int, positive: int) -> list[object]:
    return [tr("the rest") if negative == REST else classes[negative], classes[positive]]


def plane_of(data: Dataset, x: int | None = None, y: int | None = None) -> Plane:
    """Return two number columns, by their positions among those, or else two principal components."""
    numbers = data.columns_of(Kind.NUMBER, Kind.DATE)
    if len(numbers) == data.features.shape[1] == 2 and (x is None or y is None):
        x, y = 0, 1
    positions = stratified_sample(data, MAX_DRAWN_ROWS)
    drawn = data.take(positions)
    if x is None or y is None or x == y or max(x, y) >= len(numbers):
        columns = None
        names = ("component 1", "component 2")
        values = _components(drawn)
        mean, spread = np.zeros(2), np.ones(2)
        has_blanks = False
    else:
        columns = (x, y)
        names = (numbers[x], numbers[y])
        cells = drawn.features[list(names)]
        values = cells.fillna(cells.median()).fillna(0).to_numpy()
        mean, spread = values.mean(axis=0), _nonzero(values.std(axis=0))
        has_blanks = bool(cells.isna().any(axis=None))
    points = (values - mean) / spread
    border = _BORDER * max(np.ptp(points, axis=0).max(), 1)
    plane = Plane(
        points=points,
        codes=drawn.codes,
        rows=np.arange(len(points)),
        positions=positions,
        classes=data.classes,
        names=names,
        label=str(data.labels.name),
        mean=mean,
        spread=spread,
        centre=mean,
        scale=spread,
        frame=np.array([points.min(axis=0) - border, points.max(axis=0) + border]),
        columns=columns,
        has_other_columns=columns is None or data.features.shape[1] > 2,
        has_blanks=has_blanks,
        table_rows=len(data),
        is_sampled=len(drawn) < len(data),
    )
    return plane.take(plane.rows)


def _components(data: Dataset) -> np.ndarray:
    features = model_spec(data).encode_all(data, 3)
    count = min(2, min(features.shape) - issparse(features))
    scores = np.zeros((len(data), 2))
    if count:
        scores[:, :count] = PCA(count, random_state=0).fit_transform(features)
    # Rows of unit length lie close together, where the usual values of σ would blur them into one.
    return scores / _nonzero(scores.std()) if issparse(features) else scores


def _nonzero(scale: np.ndarray) -> np.ndarray:
    return np.where(scale > 0, scale, 1.0)
