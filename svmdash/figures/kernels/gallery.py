"""A small picture of one kernel's result."""

from svmdash.figures.plane import boundary_figure, out_of_fold_figure
from svmdash.figures.theme import Figure
from svmdash.studies.kernels.gallery import KernelResult

_SHRINK = 0.6


def thumbnail(result: KernelResult) -> Figure:
    if result.boundary is not None:
        small = boundary_figure(result.plane, result.boundary, support=False, shrink=_SHRINK)
    else:
        assert result.predicted is not None
        small = out_of_fold_figure(result.plane, result.predicted, _SHRINK)
    for name in ("xaxis", "yaxis"):
        small["layout"][name] |= {"title": {"text": ""}, "showticklabels": False}
    small["layout"] |= {"showlegend": False, "margin": dict.fromkeys("lrtb", 2)}
    return small
