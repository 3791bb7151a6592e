"""A boundary with and without one point."""

from svmdash.figures.lines import line_figure, line_trace
from svmdash.figures.plane import handles
from svmdash.figures.theme import ALARM, Figure, named
from svmdash.studies.margin.outlier import Influence
from svmdash.studies.plane.projection import Plane
from svmdash.wording import tr


def influence_figure(plane: Plane, influence: Influence) -> Figure:
    without = line_trace(plane, influence.without, ALARM, 1.8, "dot", **named(tr("without the point")))
    return line_figure(
        plane, influence.line, under=[without, handles(plane, plane.points[[influence.position]])]
    )
