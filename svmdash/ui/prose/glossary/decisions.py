"""The terms of using a model and explaining it."""

from svmdash.ui.stage.explanation import Term
from svmdash.wording import tr

TERMS = (
    Term(
        tr("calibration"),
        tr(
            "Turning z into a probability that matches how often things happen. Of the rows that are "
            "given 0.8, about 80% should be in the class."
        ),
        forms=(tr("calibrated"),),
    ),
    Term(
        tr("threshold"),
        tr(
            "The probability or score above which a class is predicted. A lower threshold finds more "
            "rows of that class, with more false alarms."
        ),
    ),
    Term(
        tr("false alarm"),
        tr("A row that is predicted to be in the class of interest, but is not."),
    ),
    Term(
        tr("positive class"),
        tr("The class that you want to find. It is the rarest class, unless you choose another."),
    ),
    Term(
        tr("gains curve"),
        tr(
            "With the rows sorted by probability, it shows what share of the positive class is among the "
            "first 10% of the rows, the first 20%, and so on."
        ),
    ),
    Term(
        tr("reliability"),
        tr("How well predicted probabilities match the share of rows that really are in the class."),
    ),
    Term(
        tr("permutation importance"),
        tr(
            "The score that is lost when one column's values are shuffled among the rows. It describes "
            "the model, and does not show a cause."
        ),
    ),
    Term(
        tr("Shapley value"),
        tr(
            "One column's share of the difference between a row's score and the mean score. The shares "
            "of all columns add up to that difference."
        ),
    ),
    Term(
        tr("baseline"),
        tr("A simple model to compare with, such as always predicting the largest class."),
        forms=(tr("guessing"),),
    ),
    Term(
        tr("one-hot"),
        tr("A way to turn a column of categories into numbers: each category gets a feature that is 1 or 0."),
    ),
    Term(
        tr("Nyström"),
        tr(
            "A way to make a kernel SVM quick on many rows. It uses a sample of the rows as landmarks, "
            "and fits a linear model on their features."
        ),
    ),
)
