"""The terms of the linear SVM and its cost."""

from svmdash.ui.stage.explanation import Term
from svmdash.wording import tr

TERMS = (
    Term(
        tr("SVM"),
        tr(
            "A support vector machine: a model that separates two classes by a boundary, with as wide a "
            "margin as it can."
        ),
        forms=(tr("support vector machine"),),
    ),
    Term(
        tr("feature"),
        tr(
            "A number that describes a row, such as its height. x is the list of one row's features x₁, "
            "x₂, …, and n is how many there are. x′ is a second row."
        ),
        symbols=("x", "n"),
    ),
    Term(
        tr("label"),
        tr(
            "The answer that the model must predict for a row. Its possible values are the classes. "
            "With two classes, y is 0 or 1."
        ),
        symbols=("y",),
    ),
    Term(
        tr("training row"),
        tr("A row that the model learns from. m is the number of training rows."),
        symbols=("m",),
        forms=(tr("training part"),),
    ),
    Term(
        tr("index"),
        tr("The small letters i and j count things: xᵢ is row number i, and θⱼ is weight number j."),
        symbols=("i", "j"),
    ),
    Term(
        tr("sum sign"),
        tr("Σ means: add up what follows, once for each row or once for each feature."),
        symbols=("Σ",),
    ),
    Term(
        tr("weight"),
        tr(
            "A number that multiplies one feature. θ is the list of weights θ₁, θ₂, …. Drawn as an "
            "arrow, θ is at a right angle to the boundary."
        ),
        symbols=("θ",),
    ),
    Term(
        tr("intercept"),
        tr("The number that is added to every score. It moves the boundary without turning it."),
        symbols=("θ₀",),
    ),
    Term(
        tr("dot product"),
        tr(
            "Multiply two lists entry by entry, and add up: (1, 2) · (3, 4) = 11. θᵀx is another way to "
            "write θ · x."
        ),
        symbols=("ᵀ", "·"),
    ),
    Term(
        tr("norm"),
        tr(
            "The length of a list of numbers: ‖θ‖ = √(θ₁² + θ₂² + …). ‖x − x′‖ is the distance between "
            "two points."
        ),
        symbols=("‖θ‖", "‖"),
    ),
    Term(
        tr("decision score"),
        tr(
            "The model's number for a point. For a straight boundary, z = θᵀx + θ₀. The model predicts "
            "class 1 where z ≥ 0, and class 0 elsewhere."
        ),
        symbols=("z",),
    ),
    Term(
        tr("boundary"),
        tr(
            "The places where the prediction changes from one class to another. With two classes, z = 0 "
            "there."
        ),
        forms=(tr("boundaries"),),
    ),
    Term(
        tr("margin"),
        tr("The band around the boundary from z = −1 to z = 1. For a straight boundary its width is 2/‖θ‖."),
    ),
    Term(
        tr("hinge cost"),
        tr(
            "What one row adds to the SVM's total cost. cost₁ = max(0, 1 − z) for class 1, and cost₀ = "
            "max(0, 1 + z) for class 0. It is zero for a point that is past the margin on its own side."
        ),
        symbols=("cost₀", "cost₁"),
        forms=(tr("hinge"),),
    ),
    Term(
        tr("slack"),
        tr(
            "How far a point's z is from the margin's edge on its own side, if it has not reached that "
            "edge. It equals the point's hinge cost."
        ),
        symbols=("ξ",),
    ),
    Term(
        tr("objective"),
        tr("The number that training makes as small as possible. For the SVM it is C Σ cost + ½ Σ θⱼ²."),
    ),
    Term(
        tr("penalty"),
        tr(
            "The part of the objective that grows with the weights, ½ Σ θⱼ². It keeps the model simple. "
            "λ is its strength in logistic regression, and λ = 1/C."
        ),
        symbols=("λ",),
        forms=(tr("regularisation"),),
    ),
    Term(
        tr("cost of a mistake"),
        tr(
            "C multiplies the total cost in the objective. A large C narrows the margin to avoid "
            "mistakes. A small C accepts mistakes to get a wide margin."
        ),
        symbols=("C",),
    ),
    Term(
        tr("logistic regression"),
        tr("A model with a straight boundary that gives a probability of class 1: h = 1/(1 + exp(−z))."),
        symbols=("h",),
    ),
    Term(
        tr("exponential"),
        tr(
            "exp(a) is e to the power a, where e ≈ 2.718. exp(0) = 1, and exp of a large negative "
            "number is almost 0. log is its inverse."
        ),
        symbols=("exp", "e", "log"),
    ),
    Term(
        tr("convex"),
        tr("Shaped like a bowl. Going downhill from any start leads to the same lowest value."),
    ),
    Term(
        tr("descent"),
        tr(
            "A search that changes the weights again and again, each time by a small step downhill on "
            "the objective."
        ),
    ),
    Term(
        tr("neural network"),
        tr(
            "A model made of layers of small models. Its objective is not convex, so its result depends "
            "on the random weights that it starts from."
        ),
    ),
    Term(
        tr("projection"),
        tr(
            "The distance from the boundary to a point, measured along θ: p = z/‖θ‖. It is negative on "
            "the side of class 0."
        ),
        symbols=("p",),
    ),
    Term(
        tr("outlier"),
        tr("A point that lies far from the other points of its class."),
    ),
    Term(
        tr("scaling"),
        tr(
            "Changing the units of the columns so that all have a similar spread. To standardise a "
            "column, subtract its mean and divide by its standard deviation."
        ),
        forms=(tr("standardised"), tr("scaled")),
    ),
    Term(
        tr("standard deviation"),
        tr("The usual distance of a column's values from their mean."),
    ),
    Term(
        tr("principal component"),
        tr("A mixture of all the columns, chosen to show as much of the rows' spread as one axis can."),
    ),
    Term(
        tr("probe"),
        tr("A point that you move to ask the model for a prediction. The model does not learn from it."),
    ),
)
