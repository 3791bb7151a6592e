"""A linear SVM on features that are made from a plane's points."""

from collections.abc import Callable

import numpy as np

from svmdash.studies.plane.boundary import Boundary, two_class_boundary
from svmdash.studies.plane.linear import EXACT, Line, fit_line
from svmdash.studies.plane.mesh import Mesh
from svmdash.studies.plane.projection import Plane

FeatureMap = Callable[[np.ndarray], np.ndarray]


def fit_mapped(
    plane: Plane, features: FeatureMap, C: float, tolerance: float = EXACT
) -> tuple[Line, Boundary]:
    line = fit_line(features(plane.points).astype(float), plane.signs, C, tolerance)
    mesh = Mesh(plane.frame)
    return line, two_class_boundary(mesh, line.scores(features(mesh.points)), line.z, line.alpha)
