"""The lessons of the Margin page."""

from svmdash.ui.stage.explanation import Prose
from svmdash.wording import tr

GEOMETRY = Prose(
    first=tr("Drag a point with no outline a little. Then drag an outlined one. Which moves the boundary?"),
    looking=(
        tr(
            "The solid line is the boundary, where z = 0. The dashed lines, where z = 1 and z = −1, are "
            "the edges of the margin. The arrow shows the direction of θ. After a change, a dotted "
            "line shows where the boundary was."
        ),
        tr(
            "Each point has a number α, from 0 to C, which says how hard it pushes on the boundary. The "
            "points with α > 0 are the support vectors. They have an outline, which is larger for a larger "
            "α. A red line shows a point's slack ξ: how far it is from its own edge of the margin."
        ),
    ),
    takeaway=(
        tr(
            "A point outside the margin, on its own side, has α = 0. You can move it or delete it, and "
            "the boundary stays, unless you move it into the margin or across it. A point with 0 < α < "
            "C is exactly on an edge. A point with slack has α = C."
        ),
        tr(
            "The margin's width is 2/‖θ‖. So the penalty, which keeps θ small, is what makes the margin wide."
        ),
    ),
)

OUTLIER = Prose(
    first=tr("Drag the ringed point towards the other class, and compare the two charts."),
    looking=(
        tr(
            "Both charts have the same points. The first uses your C, and the second always uses C = 0.1. "
            "The ringed point is the one that costs the most at C = 0.1."
        ),
        tr(
            "The solid line is the boundary with that point, and the dotted line is the boundary "
            "without it. The angle between them shows how much this one point matters."
        ),
    ),
    takeaway=(
        tr(
            "No point's α can be larger than C. So a small C limits the effect of any one point, and "
            "the SVM accepts a mistake on an outlier. With a large C, one outlier can turn the boundary "
            "and make the margin narrow."
        ),
    ),
)

BEAT = Prose(
    first=tr("Drag the two handles to make your objective as low as the solver's."),
    looking=(
        tr(
            "The thin lines show each point's projection p: its distance from your line, measured along "
            "the arrow θ. The second chart shows the same distances, with the margin as a grey band."
        ),
        tr(
            "A point's decision score is z = p × ‖θ‖, and it costs nothing once z reaches 1 on its own "
            "side. So the nearest point needs ‖θ‖ = 1/p. A line alone does not fix ‖θ‖, so yours is "
            "given the value that makes its objective lowest."
        ),
    ),
    takeaway=(
        tr(
            "A line close to the points has a small p. It needs a large ‖θ‖, which raises the penalty. "
            "So if a line can separate the classes and C is large, the lowest objective belongs to the "
            "line with the widest margin."
        ),
        tr("You can match the solver, but you cannot beat it: it finds the optimum."),
    ),
)

SOLVER = Prose(
    first=tr(
        "Press Next step a few times. Then click two points, one of each class, to choose the pair yourself."
    ),
    looking=(
        tr(
            "The solver does not search for θ directly. It solves the dual problem: it gives each point "
            "a number α, and θ follows from them. Each arrow shows how hard a point pushes the "
            "boundary away, and the bars below show the same α."
        ),
        tr(
            "This is the app's real solver, SMO, on a few points. Each step takes two points, which are "
            "ringed, and changes their α to raise the dual value as far as it can. One α cannot change "
            "alone, as the pushes of the two classes must stay equal: Σ αᵢ sᵢ = 0."
        ),
        tr(
            "Here k(xᵢ, xⱼ) is the dot product xᵢ · xⱼ. At each step, θ₀ is the value that gives the "
            "lowest objective."
        ),
    ),
    takeaway=(
        tr(
            "The dual value never falls, and it is never above the objective. The objective may go up "
            "or down on the way. When the two meet, no better θ exists, and the solver stops."
        ),
        tr(
            "Your own pairs lead to the same optimum, though they may take more steps. The dual value "
            "uses the points only through k, which is what makes the kernel trick possible."
        ),
    ),
)

CLASSES = Prose(
    first=tr("Drag the probe ★ across the lines, and watch the votes. Then move it to a tie."),
    looking=(
        tr(
            "One SVM separates only two classes, so more classes need several SVMs. One-against-one "
            "fits an SVM for each pair of classes. In the first chart, each line has the colours of its "
            "pair. Each SVM gives one vote, and the class with the most votes wins. In a grey region "
            "there is a tie."
        ),
        tr(
            "One-against-the-rest fits an SVM for each class against all the others. In the second "
            "chart, each line has the colour of its class. The class with the largest z wins, even "
            "where every z is negative."
        ),
    ),
    takeaway=(
        tr(
            "With K classes, one-against-one fits K(K − 1)/2 SVMs, each on the rows of two classes. "
            "One-against-the-rest fits K SVMs, each on all the rows. They can disagree near the "
            "boundaries."
        ),
        tr(
            "This app uses one-against-one, as scikit-learn's SVC does. In a tie, it predicts the class "
            "that comes first in order."
        ),
    ),
)
