"""The terms of the solver, and of SVMs with more than two classes."""

from svmdash.ui.stage.explanation import Term
from svmdash.wording import tr

TERMS = (
    Term(
        tr("support vector"),
        tr(
            "A training point with α > 0. It lies on the margin, inside it or on the wrong side. Only "
            "these points decide the boundary."
        ),
    ),
    Term(
        tr("multiplier"),
        tr(
            "Each training point has a number α from 0 to C, which says how hard it pushes on the "
            "boundary. A point with α = 0 has no effect."
        ),
        symbols=("α",),
    ),
    Term(
        tr("class sign"),
        tr("s is +1 for a point of class 1, and −1 for a point of class 0."),
        symbols=("sᵢ", "sⱼ", "s"),
    ),
    Term(
        tr("solver"),
        tr("The program that finds the weights with the lowest objective."),
    ),
    Term(
        tr("dual"),
        tr(
            "A second form of training, which looks for the α instead of θ. It makes the dual value as "
            "large as possible. That value is never above the objective, and equals it at the optimum."
        ),
        forms=(tr("dual problem"), tr("dual value")),
    ),
    Term(
        tr("optimum"),
        tr("The best possible solution: no other weights have a lower objective."),
    ),
    Term(
        tr("duality gap"),
        tr(
            "The objective minus the dual value. The objective cannot fall by more than this, so a gap "
            "of zero proves that training is finished."
        ),
    ),
    Term(
        tr("SMO"),
        tr(
            "Sequential minimal optimisation: the solver's method. Each step changes the α of two "
            "points, and leaves all the others as they are."
        ),
    ),
    Term(
        tr("one-against-one"),
        tr(
            "A way to handle more than two classes. It fits one SVM for each pair of classes, and "
            "predicts the class with the most votes."
        ),
    ),
    Term(
        tr("one-against-the-rest"),
        tr(
            "A way to handle more than two classes. It fits one SVM for each class against all the "
            "others, and predicts the class with the largest z."
        ),
    ),
    Term(
        tr("vote"),
        tr("In one-against-one, each pair's SVM gives one vote to the class that it prefers."),
    ),
    Term(
        tr("tie"),
        tr(
            "Two or more classes with the same, highest number of votes. The class that comes first in "
            "order is then predicted."
        ),
    ),
    Term(
        tr("number of classes"),
        tr("In formulas about classes, K is how many classes there are."),
        symbols=("K",),
    ),
)
