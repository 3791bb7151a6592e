"""The lessons of the Cost page."""

from svmdash.ui.stage.explanation import Prose
from svmdash.wording import tr

CURVES = Prose(
    first=tr(
        "Switch the model between SVM and Logistic, and watch the points move from one curve to the other."
    ),
    looking=(
        tr(
            "A model gives each point a decision score z, and predicts y = 1 where z ≥ 0. To train it, "
            "we give each point a cost, which is high when z has the wrong sign. The first chart shows "
            "that cost for points with y = 1, and the second for points with y = 0."
        ),
        tr(
            "The dashed curve is the cost in logistic regression. The solid one is the SVM's hinge "
            "cost, made of two straight pieces. Put the pointer on a point to find it in the third "
            "chart."
        ),
    ),
    takeaway=(
        tr(
            "The hinge cost is zero once z reaches 1 (for y = 1) or −1 (for y = 0). So the SVM ignores "
            "points that are clearly right, and only the difficult points decide its boundary."
        ),
        tr("The values 1 and −1 are used only in training. To predict, the SVM still compares z with 0."),
    ),
)

OBJECTIVES = Prose(
    first=tr("Drag C from left to right, and watch one term fall while the other rises."),
    looking=(
        tr(
            "Training looks for the weights θ with the lowest objective. The objective has two terms. "
            "The total cost is low when the points are well on their own sides. The penalty is low when "
            "θ is small, which means a wide margin."
        ),
        tr(
            "The first chart shows both terms for the best θ at each C, and the two dots mark your C. "
            "The second chart shows that boundary, with the edges of its margin dashed."
        ),
    ),
    takeaway=(
        tr(
            "C sets the balance. A large C fits the training rows closely: low bias, high variance. A "
            "small C gives a simpler model: high bias, low variance."
        ),
        tr(
            "Multiply logistic regression's objective by m/λ. The best θ stays the same, and the "
            "formula takes the SVM's form, with C = 1/λ. Only the cost is different."
        ),
    ),
)

LOGISTIC = Prose(
    first=tr(
        "Drag Copies up to 200, and see which boundary moves. Then drag the ringed point across the boundary."
    ),
    looking=(
        tr(
            "Both models are fitted on the same points, with extra copies of the ringed point, which "
            "has y = 1. The solid line is the boundary with the copies, and the dotted line is the "
            "boundary without them."
        ),
        tr(
            "The SVM only gives a class, so its chart has two sides and a margin. Logistic regression "
            "gives a probability h, shown as shades from one class to the other."
        ),
    ),
    takeaway=(
        tr(
            "A point past the margin has a hinge cost of zero, so any number of copies leaves the SVM's "
            "objective as it was. Its logistic cost is small but never zero, so enough copies move "
            "that boundary."
        ),
        tr("The SVM's z is not a probability. It takes an extra step, calibration, to get one."),
    ),
)

CONVEXITY = Prose(
    first=tr("Press the play button beside Step, and see where the five paths end."),
    looking=(
        tr(
            "Each place in the first chart is one choice of the weights θ₁ and θ₂. Its shade is the "
            "SVM's objective there, with the best intercept θ₀. Five descents start from different "
            "places, and move downhill in small steps."
        ),
        tr(
            "The second chart shows the boundaries of one small neural network, trained six times from "
            "different random weights."
        ),
    ),
    takeaway=(
        tr(
            "The SVM's objective is convex, so every start leads to the same lowest value. The same is "
            "true for logistic regression."
        ),
        tr(
            "A neural network's objective is not convex. Training can end in different places, so the "
            "same rows can give different models."
        ),
    ),
)
