"""The regions of several classes, with the boundaries that make them."""

import numpy as np

from svmdash.figures.lines import line_trace
from svmdash.figures.plane import GAP, faded_rows, plane_figure, probe_trace
from svmdash.figures.theme import SOFT_INK, Figure, Trace, area_at, colour_of
from svmdash.studies.margin.classes import TIED, Election
from svmdash.studies.plane.projection import Plane
from svmdash.wording import tr

_TIE_COLOUR = SOFT_INK

Regions = dict[int, list[np.ndarray]]


def votes_figure(plane: Plane, election: Election, regions: Regions, probe: np.ndarray) -> Figure:
    lines = []
    for (first, last), fit in election.pairs.items():
        # Dashes of one class's colour over a line of the other's show which pair a boundary belongs to.
        lines.append(line_trace(plane, fit, colour_of(first), 2.2))
        lines.append(line_trace(plane, fit, colour_of(last), 2.2, "dash"))
    return _regions_figure(plane, regions, lines, probe)


def scores_figure(plane: Plane, election: Election, regions: Regions, probe: np.ndarray) -> Figure:
    lines = [line_trace(plane, fit, colour_of(code), 2.2) for code, fit in election.against_the_rest.items()]
    return _regions_figure(plane, regions, lines, probe)


def _regions_figure(plane: Plane, regions: Regions, lines: list[Trace], probe: np.ndarray) -> Figure:
    areas = []
    for code, polygons in regions.items():
        outlines = np.vstack([GAP, *(piece for polygon in polygons for piece in (polygon, GAP))])
        if code == TIED:
            about = {"name": tr("tie"), "showlegend": bool(polygons), "legendrank": 2000}
            areas.append(area_at(plane.in_units(outlines), _TIE_COLOUR) | about)
        else:
            areas.append(area_at(plane.in_units(outlines), colour_of(code, 0.16)))
    traces = [*areas, *faded_rows(plane), *lines, probe_trace(plane, probe) | {"showlegend": False}]
    drawn = plane_figure(plane, traces)
    drawn["layout"]["legend"]["traceorder"] = "normal"
    return drawn
