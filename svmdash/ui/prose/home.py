"""The lesson of the first page."""

from svmdash.ui.stage.explanation import Prose
from svmdash.wording import tr

PLAYGROUND = Prose(
    first=tr(
        "Drag σ to the left, and watch the boundary bend around single points. Then drag C to the left."
    ),
    looking=(
        tr(
            "Each point is one row of a table, and its colour and shape show its class. The solid curve "
            "is the boundary that an SVM with a Gaussian kernel has learned. A new point gets the "
            "class of the side that it falls on."
        ),
        tr(
            "The outlined points are the support vectors. With two classes, the dotted curves are the "
            "edges of the margin."
        ),
    ),
    takeaway=(
        tr(
            "C and σ decide how closely the boundary follows the training rows. Few errors here do not "
            "prove that the model is good: only rows that it has not seen can show that."
        ),
    ),
)
