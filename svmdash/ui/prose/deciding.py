"""The words of the Model page's views that set costs, give reasons and test the model."""

from svmdash.ui.stage.explanation import Prose
from svmdash.wording import tr

COSTS = Prose(
    first=tr("Type 5 as the cost of missing the positive class, and watch the mistakes move."),
    looking=(
        tr(
            "An SVM gives each row a score. Calibration turns that score into a probability. With two "
            "classes, a row is flagged as the positive class when its probability is above the threshold. "
            "A lower threshold misses fewer rows, and gives more false alarms."
        ),
        tr(
            "The total cost adds up the cost of every mistake. The gains curve shows how much of the "
            "positive class you find if you can act on only the likeliest rows. In the reliability chart, "
            "dots near the dashed line mean that the probabilities match how often things happen."
        ),
    ),
    takeaway=(
        tr(
            "The model with the best accuracy is not always the cheapest. Type the real costs, and the model "
            "predicts the class with the largest probability × cost of missing it. Your choice goes into "
            "the test, the predictions and the zip."
        ),
    ),
)

IMPORTANCE = Prose(
    first=tr("Click a bar to see how the prediction moves with that column."),
    looking=(
        tr(
            "To measure permutation importance, one column is shuffled among rows that the model was not "
            "fitted on. If the model relies on that column, its score falls. The line through each bar is a "
            "95% confidence interval."
        ),
        tr(
            "The second chart gives every row the same value in one column, and leaves the other columns as "
            "they are. It shows the mean probability of the positive class at each value."
        ),
    ),
    takeaway=(
        tr(
            "These charts describe the model, and do not show a cause. Two columns that hold the same "
            "information hide each other, so both can look unimportant."
        ),
    ),
)

WORDS = Prose(
    first=tr("Check that these words make sense for their class."),
    looking=(
        tr(
            "This model reads text. Each bar shows how far one word, or one piece of a word, moves the score "
            "towards a class when it stands alone."
        ),
    ),
    takeaway=(
        tr(
            "A strong word that has nothing to do with the class, such as a name or a date, may be a leak. "
            "The model will then do worse on new texts."
        ),
    ),
)

ONE_ROW = Prose(
    first=tr("Change one of the row's values, and watch the probability move."),
    looking=(
        tr(
            "The first chart starts from the mean score of typical rows. Each bar is one column's Shapley "
            "value: how far this row's value moves the score towards one class or the other."
        ),
        tr(
            "The second chart divides the same score in another way. Each support vector pulls towards its "
            "own class, by its α times its similarity to this row. These are the training rows that count "
            "most in the answer."
        ),
    ),
    takeaway=(
        tr(
            "Changing a value shows what the model would answer. It does not show what would happen if that "
            "value changed in the real world."
        ),
    ),
)

TEST = Prose(
    first=tr("Score the model once, and compare its score with that of guessing."),
    looking=(
        tr(
            "The confusion matrix counts the test rows by their actual and their predicted class. The "
            "correct predictions lie on its diagonal. Guessing means always answering with the commonest "
            "class."
        ),
        tr(
            "With two classes, the curves show every possible threshold. Recall is the share of the positive "
            "class that is found. Precision is the share of the flagged rows that really are positive. The "
            "dashed lines show a model that has learned nothing."
        ),
        tr(
            "On the ROC curve, the true positive rate is the recall. The false positive rate is the share of "
            "the other rows that are false alarms."
        ),
    ),
    takeaway=(
        tr(
            "A high accuracy can hide a rare class that is mostly missed. Check the recall of the class that "
            "you care about. If it is too low, set the costs."
        ),
    ),
)
