"""A few landmarks that are placed by hand, with a weight for each."""

import numpy as np
from scipy.cluster.vq import kmeans

from svmdash.studies.plane.boundary import Boundary, similarities, two_class_boundary
from svmdash.studies.plane.linear import fit_line
from svmdash.studies.plane.mesh import Mesh
from svmdash.studies.plane.projection import Place, Plane

LECTURE_THETA = (-0.5, 1.0, 1.0, 0.0)
MAX_WEIGHT = 1e6


def landmark_boundary(plane: Plane, landmarks: np.ndarray, sigma: float, theta: np.ndarray) -> Boundary:
    """Return the boundary for weights that were set by hand, with θ₀ first."""

    def scores(points: np.ndarray) -> np.ndarray:
        return similarities(landmarks, sigma, points) @ theta[1:] + theta[0]

    mesh = Mesh(plane.frame)
    return two_class_boundary(mesh, scores(mesh.points), scores(plane.points), np.zeros(len(plane)))


def learned_theta(plane: Plane, landmarks: np.ndarray, sigma: float, C: float) -> tuple[float, ...]:
    """Return a linear SVM's weights for the landmarks' features, rounded as the sliders show them."""
    line = fit_line(similarities(landmarks, sigma, plane.points).astype(float), plane.signs, C)
    return tuple(np.clip([line.intercept, *line.theta], -MAX_WEIGHT, MAX_WEIGHT).round(2).tolist())


def starting_places(plane: Plane) -> tuple[list[Place], Place]:
    """Return a probe, after two landmarks among class 1 and one among class 0, as the lecture's θ expects."""
    plane = plane.rescaled("standard")
    ones = plane.points[plane.codes == 1]
    zeros = plane.points[plane.codes == 0]
    two = np.resize(kmeans(ones, min(2, len(ones)), iter=3, rng=0)[0], (2, 2))
    others = kmeans(zeros, min(2, len(zeros)), iter=3, rng=0)[0]
    furthest = np.linalg.norm(others - two.mean(axis=0), axis=1).argmax()
    landmarks = np.vstack([two[np.argsort(two[:, 0])], others[furthest]]).round(2)
    probe = plane.place_of(landmarks[0] + (0.1, 0.42), 2)
    return [plane.place_of(each, 2) for each in landmarks], probe
