"""The boundary of a grid's model, for a table that has just two number columns."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.studies.plane.boundary import NEVER_STOP, Boundary, fit_boundary
from svmdash.studies.plane.mesh import Mesh
from svmdash.studies.plane.projection import Plane, plane_of
from svmdash.tuning.folds import Sample, stratified_sample
from svmdash.tuning.spec import ModelSpec

MAX_ROWS = 800
_MESH_CELLS = 56


def can_be_drawn(spec: ModelSpec) -> bool:
    """Return whether a model reads exactly two numbers, so that a picture can show all of it."""
    preprocessing = spec.preprocessing
    return spec.text is None and len(preprocessing.numbers) == 2 and not preprocessing.categories


@dataclass(frozen=True, eq=False)
class Canvas:
    """A canvas holds training rows and a mesh over them, both as the model's own steps prepare them."""

    spec: ModelSpec
    plane: Plane
    mesh: Mesh
    places: np.ndarray
    """The plane's points come first, and then the mesh."""
    starts: np.ndarray
    weights: np.ndarray

    @classmethod
    def of(cls, train: Dataset, spec: ModelSpec) -> "Canvas":
        columns = list(spec.preprocessing.numbers)
        sample = Sample.of(train, stratified_sample(train, MAX_ROWS))
        plane = plane_of(sample.data, 0, 1)
        mesh = Mesh(plane.frame, _MESH_CELLS)
        steps = Pipeline(spec.steps(None)).fit(train.features[columns], train.labels)
        in_units = plane.in_units(np.concatenate([plane.points, mesh.points]))
        places = np.ascontiguousarray(steps.transform(pd.DataFrame(in_units, columns=columns)), float)
        if spec.kernel.needs_non_negative:
            places = np.maximum(places, 0)
        return cls(spec, plane, mesh, places, *spec.problem(train.classes, plane.codes, sample.weights))

    def gram(self, value: float) -> np.ndarray:
        return self.spec.kernel.gram(self.places[: len(self.plane)], self.places, value)

    def boundary(
        self, gram: np.ndarray, C: float, counts: np.ndarray | float = 1.0, stop: np.ndarray = NEVER_STOP
    ) -> Boundary:
        """Fit the model with each row counted `counts` times."""
        return fit_boundary(self.mesh, gram, self.starts, self.weights * counts, C, stop)
