"""Linear SVMs for more than two classes: one against one, and one against the rest."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from svmdash.studies.plane.linear import Line, fit_line
from svmdash.studies.plane.projection import Place, Plane

MAX_CLASSES = 5
MAX_POINTS = 600
TIED = -1


@dataclass(frozen=True, eq=False)
class Election:
    """This holds the SVMs of both methods. A pair's SVM has the later of its classes as class 1."""

    codes: list[int]
    pairs: dict[tuple[int, int], Line]
    against_the_rest: dict[int, Line]

    def choices(self, point: np.ndarray) -> list[int]:
        """Return the class that each pair votes for."""
        return [last if line.scores(point) >= 0 else first for (first, last), line in self.pairs.items()]

    def votes(self, point: np.ndarray) -> dict[int, int]:
        choices = self.choices(point)
        return {code: choices.count(code) for code in self.codes}

    def leaders(self, point: np.ndarray) -> list[int]:
        """Return the classes with the most votes. As in `SVC`, the first of them is the prediction."""
        votes = self.votes(point)
        return [code for code, count in votes.items() if count == max(votes.values())]

    def largest_z(self, point: np.ndarray) -> int:
        return max(self.codes, key=lambda code: float(self.against_the_rest[code].scores(point)))


def largest_classes(plane: Plane) -> Plane:
    """Return the points of as many classes as a picture of all their pairs has room for."""
    largest = np.argsort(-np.bincount(plane.codes), kind="stable")[:MAX_CLASSES]
    return plane.take(np.flatnonzero(np.isin(plane.codes, largest))).at_most(MAX_POINTS)


def hold_election(plane: Plane, C: float) -> Election:
    codes = np.unique(plane.codes).tolist()
    pairs = {}
    for first, last in combinations(codes, 2):
        pair = plane.pair(first, last)
        pairs[first, last] = fit_line(pair.points, pair.signs, C)
    rest = {code: fit_line(plane.points, np.where(plane.codes == code, 1.0, -1.0), C) for code in codes}
    return Election(codes, pairs, rest)


def vote_regions(election: Election, plane: Plane) -> dict[int, list[np.ndarray]]:
    """Return the polygons in which each class has the most votes. Those with a tie are under TIED."""
    polygons = [_surroundings(plane)]
    for line in election.pairs.values():
        halves = [_part_where(side * line.scores(each), each) for each in polygons for side in (1, -1)]
        polygons = [half for half in halves if len(half) > 2]
    regions: dict[int, list[np.ndarray]] = {code: [] for code in (*election.codes, TIED)}
    for polygon in polygons:
        leaders = election.leaders(polygon.mean(axis=0))
        regions[leaders[0] if len(leaders) == 1 else TIED].append(polygon)
    return regions


def score_regions(election: Election, plane: Plane) -> dict[int, list[np.ndarray]]:
    """Return the polygon in which each class has the largest z against the rest."""
    regions = {}
    for code, line in election.against_the_rest.items():
        polygon = _surroundings(plane)
        for rival_code, rival in election.against_the_rest.items():
            if rival_code != code:
                polygon = _part_where(line.scores(polygon) - rival.scores(polygon), polygon)
        regions[code] = [polygon]
    return regions


def starting_probe(plane: Plane) -> Place:
    """Return a place halfway from the middle of the picture to the middle of the first class."""
    first_class = plane.points[plane.codes == plane.codes[0]]
    return plane.place_of((plane.points.mean(axis=0) + first_class.mean(axis=0)) / 2, 2)


def tied_place(regions: dict[int, list[np.ndarray]], plane: Plane) -> Place | None:
    """Return the place with a tie that is nearest to the middle, if there is one inside the frame."""
    middles = [polygon.mean(axis=0) for polygon in regions[TIED]]
    inside = [each for each in middles if ((each > plane.frame[0]) & (each < plane.frame[1])).all()]
    if not inside:
        return None
    return plane.place_of(min(inside, key=lambda each: np.abs(each - plane.frame.mean(axis=0)).sum()), 6)


def _surroundings(plane: Plane) -> np.ndarray:
    corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
    return plane.frame.mean(axis=0) + 3 * plane.size * corners


def _part_where(values: np.ndarray, polygon: np.ndarray) -> np.ndarray:
    """Return the part of a convex polygon where a linear function, given at its corners, is not negative."""
    corners = []
    for here in range(len(polygon)):
        before = here - 1
        if (values[before] >= 0) != (values[here] >= 0):
            share = values[before] / (values[before] - values[here])
            corners.append(polygon[before] + share * (polygon[here] - polygon[before]))
        if values[here] >= 0:
            corners.append(polygon[here])
    return np.reshape(corners, (-1, 2))
