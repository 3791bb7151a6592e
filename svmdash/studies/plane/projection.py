"""A table seen in two dimensions, and points edited there by hand."""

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
from svmdash.wording import quoted

MAX_DRAWN_ROWS = 2000
DELETED = -1
REST = -1


class Edit(NamedTuple):
    """Where a row now stands, in scaled units. A row number past the last one adds a row."""

    row: int
    x: float
    y: float
    code: int


@dataclass(frozen=True, eq=False)
class Plane:
    points: np.ndarray
    """Scaled: the space in which models are fitted. Sorted by class."""
    codes: np.ndarray
    rows: np.ndarray
    """A number for each point, which edits and choices of classes leave alone."""
    classes: np.ndarray
    names: tuple[str, str]
    label: str
    centre: np.ndarray
    scale: np.ndarray
    frame: np.ndarray
    """The lower and upper corners of the picture, which stay still while points move."""
    projected: bool = False
    source: str = ""
    """Sentences on what the picture shows."""
    all_rows: int = 0
    """How many rows the points were sampled from, if they were."""
    chosen: tuple[int, int] | None = None
    """For a pair, the table's own numbers of its two classes."""

    @property
    def note(self) -> str:
        sampled = f" It is drawn from a sample of the {self.all_rows:,} rows." * bool(self.all_rows)
        return (self.source + sampled).strip()

    def look(self, code: int) -> int:
        """A class keeps its colour and shape when it is one of a pair."""
        return self.chosen[code] if self.chosen else code

    def __len__(self) -> int:
        return len(self.codes)

    @cached_property
    def digest(self) -> str:
        arrays = (self.points, self.codes, self.rows, self.frame, self.centre, self.scale)
        words = (self.names, self.label, self.classes.tolist(), self.chosen, self.all_rows)
        return blake2b(b"".join(each.tobytes() for each in arrays) + repr(words).encode()).hexdigest()

    @property
    def signs(self) -> np.ndarray:
        return 2.0 * self.codes - 1

    def in_units(self, points: np.ndarray) -> np.ndarray:
        return np.asarray(points) * self.scale + self.centre

    def scaled(self, x: float, y: float) -> tuple[float, float]:
        """A place on the axes, kept near the picture and rounded so that a link can hold it exactly."""
        reach = 2 * np.ptp(self.frame, axis=0).max()
        place = np.clip(
            (np.array([x, y]) - self.centre) / self.scale, self.frame[0] - reach, self.frame[1] + reach
        )
        return round(float(place[0]), 3), round(float(place[1]), 3)

    def take(self, positions: np.ndarray) -> "Plane":
        positions = positions[np.argsort(self.codes[positions], kind="stable")]
        return replace(
            self, points=self.points[positions], codes=self.codes[positions], rows=self.rows[positions]
        )

    def at_most(self, count: int) -> "Plane":
        if len(self) <= count:
            return self
        fewer = self.take(stratified_sample(self.dataset(), count))
        return replace(fewer, all_rows=self.all_rows or len(self))

    def rescaled(self, scaling: str) -> "Plane":
        """For a model with another scaling. Components keep their own unless they must be non-negative."""
        if scaling == "standard" or (self.projected and scaling == "none"):
            return self
        values = self.in_units(self.points)
        centre, scale = np.zeros(2), np.ones(2)
        if scaling == "minmax":
            centre, scale = values.min(axis=0), _nonzero(np.ptp(values, axis=0))
        frame = (self.in_units(self.frame) - centre) / scale
        return replace(self, points=(values - centre) / scale, centre=centre, scale=scale, frame=frame)

    def pair(self, negative: int, positive: int) -> "Plane":
        """Two of the classes, as 0 and 1. `negative` may be REST."""
        kept = (self.codes == positive) | (self.codes == negative) | (negative == REST)
        names = np.array(
            ["the rest" if negative == REST else self.classes[negative], self.classes[positive]], object
        )
        pair = replace(
            self, codes=(self.codes == positive).astype(int), classes=names, chosen=(negative, positive)
        ).take(np.flatnonzero(kept))
        if len(np.unique(pair.codes)) < 2:
            raise InputError("One of the two classes has no rows left. Undo, or choose other classes.")
        return pair

    def edited(self, edits: tuple[Edit, ...]) -> "Plane":
        edits = tuple(edit for edit in edits if edit.code < len(self.classes))
        if not edits:
            return self
        changes = np.array(edits)
        kept, placed = ~np.isin(self.rows, changes[:, 0]), changes[changes[:, 3] != DELETED]
        plane = replace(
            self,
            points=np.concatenate([self.points[kept], placed[:, 1:3]]),
            codes=np.concatenate([self.codes[kept], placed[:, 3].astype(int)]),
            rows=np.concatenate([self.rows[kept], placed[:, 0].astype(int)]),
        )
        if len(np.unique(plane.codes)) < 2:
            raise InputError("The edits leave fewer than two classes. Undo them, or reset.")
        return plane.take(np.argsort(plane.rows))

    def dataset(self, name: str = "2-D view") -> Dataset:
        features = pd.DataFrame(self.in_units(self.points), columns=list(self.names))
        labels = pd.Series(self.classes[self.codes].tolist(), name=self.label)
        return Dataset(features, labels, dict.fromkeys(self.names, Kind.NUMBER), name)


def plane_of(data: Dataset, x: int | None = None, y: int | None = None) -> Plane:
    """Two number columns, by their position among those, or else the first two principal components."""
    numbers = data.columns_of(Kind.NUMBER, Kind.DATE)
    if len(numbers) == data.features.shape[1] == 2 and (x is None or y is None):
        x, y = 0, 1
    drawn = data.take(stratified_sample(data, MAX_DRAWN_ROWS))
    notes = []
    projected = x is None or y is None or x == y or max(x, y) >= len(numbers)
    if projected:
        names, values = ("component 1", "component 2"), _components(drawn)
        centre, scale, source = np.zeros(2), np.ones(2), "the first two principal components"
    else:
        names = (numbers[x or 0], numbers[y or 0])
        columns = drawn.features[list(names)]
        values = columns.fillna(columns.median()).fillna(0).to_numpy()
        centre, scale, source = (
            values.mean(axis=0),
            _nonzero(values.std(axis=0)),
            " and ".join(map(quoted, names)),
        )
        notes += ["Blank cells stand at their column's median."] * bool(columns.isna().any(axis=None))
    if projected or data.features.shape[1] > 2:
        notes.insert(0, f"The picture shows {source}, and any model drawn on it is fitted on those alone.")
    points = (values - centre) / scale
    border = 0.07 * max(np.ptp(points, axis=0).max(), 1)
    frame = np.array([points.min(axis=0) - border, points.max(axis=0) + border])
    rows, label = np.arange(len(points)), str(data.labels.name)
    plane = Plane(
        points,
        drawn.codes,
        rows,
        data.classes,
        names,
        label,
        centre,
        scale,
        frame,
        projected,
        " ".join(notes),
        len(data) * (len(drawn) < len(data)),
    )
    return plane.take(rows)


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
