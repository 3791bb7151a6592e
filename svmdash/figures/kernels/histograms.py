"""The bins of one row, as bars or as a picture."""

import numpy as np

from svmdash.figures.theme import INK, Figure, axis, figure
from svmdash.wording import tr


def bins_figure(values: np.ndarray, image_side: int | None, colour: str = INK) -> Figure:
    hover = "%{y:.3~g}<extra></extra>"
    if image_side is None:
        bars = {
            "type": "bar",
            "y": values,
            "marker": {"color": colour, "line": {"width": 0}},
            "hovertemplate": hover,
        }
        return figure([bars], axis(tr("bin"), showgrid=False), axis(range=[0, 1]), bargap=0.1)
    cells = {
        "type": "heatmap",
        "z": values.reshape(image_side, image_side),
        "zmin": 0,
        "zmax": 1,
        "colorscale": [[0, "rgba(128,136,156,0.1)"], [1, colour]],
        "showscale": False,
        "hovertemplate": "%{z:.3~g}<extra></extra>",
    }
    hidden = {"visible": False, "constrain": "domain"}
    yaxis = hidden | {"autorange": "reversed", "scaleanchor": "x"}
    return figure([cells], hidden, yaxis, margin=dict.fromkeys("lrtb", 4))
