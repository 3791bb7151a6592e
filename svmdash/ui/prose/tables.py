"""The words of the views that read a table, predict new rows and export the model."""

from svmdash.data.schema import Kind
from svmdash.ui.stage.explanation import Prose
from svmdash.wording import tr

KINDS = {
    Kind.NUMBER: tr("number"),
    Kind.CATEGORY: tr("category"),
    Kind.TEXT: tr("text"),
    Kind.DATE: tr("date"),
    Kind.IDENTIFIER: tr("identifier"),
    Kind.CONSTANT: tr("constant"),
    Kind.EMPTY: tr("empty"),
}

OVERVIEW = Prose(
    first=tr("Check that the label is the column that you want to predict."),
    looking=(
        tr(
            "The first chart shows each row as a point. A table with more than two features is shown by two "
            "of its columns, or by its first two principal components. The second chart counts the rows of "
            "each class."
        ),
    ),
    takeaway=(
        tr(
            "A model must beat the share of the largest class, which is the accuracy of always guessing that "
            "class. Classes that overlap in this picture may still be easy to separate with all the columns."
        ),
    ),
)

COLUMNS = Prose(
    first=tr("Choose a column, and check that its kind is right."),
    looking=(
        tr(
            "The chart shows the values of one column, with a colour for each class. A number is scaled, a "
            "category becomes one feature for each value, and a date becomes a number of days. An identifier "
            "is left out, because it tells a model nothing about new rows."
        ),
    ),
    takeaway=(
        tr(
            "If most bars have only one colour, the column is a strong feature. If it separates the classes "
            "perfectly, check that you would know its value before you know the label."
        ),
    ),
)

PREDICTIONS = Prose(
    first=tr("Upload rows that have the same columns as your table."),
    looking=(
        tr(
            "The new rows are read in the same way as the training table. The columns may be in any order. "
            "Extra columns, blank cells and new categories are allowed. You get one prediction for each row, "
            "in the same order unless you put the likeliest first."
        ),
    ),
    takeaway=(
        tr(
            "The model is fitted again on all your rows, the test part too, because more rows give a better "
            "model. Expect a result like the test score only if the new rows are like the old ones."
        ),
    ),
)

ZIP_CONTENTS = (
    tr("**report.html** is the report. **scores.csv** and **grid.csv** hold its numbers."),
    tr("**model.py** fits the model again, with pandas and scikit-learn alone."),
    tr("**model.skops** is the fitted model. It is included if it can be opened without this app."),
    tr("**table.csv** is the cleaned table."),
    tr("**settings.json** restores these settings here."),
)

EXPORT = Prose(
    first=tr("Download the report. To come back to this model later, keep the zip and upload it here."),
    looking=(
        tr(
            "The report opens in any browser, with no network. It gives the result, the costs, what matters, "
            "what to be careful of, and a paragraph on the methods. Its test scores come from the same "
            "settings, fitted without the test rows."
        ),
        tr(
            "The script fits the same model again from the cleaned table, and predicts the rows of a new "
            "file. It needs pandas and scikit-learn, and does not need this app."
        ),
    ),
    takeaway=(
        tr("The zip holds every row of your table. Share it only with people who may see those rows."),
    ),
)
