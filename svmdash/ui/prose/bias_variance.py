"""The words of the Bias and variance page."""

from svmdash.data.dataset import Dataset
from svmdash.studies.bias_variance.heatmap import Diagnosis
from svmdash.tuning.grid import VALIDATION, Grid
from svmdash.ui.stage.explanation import Prose
from svmdash.wording import joined, quoted, tr, trn

HEATMAP = Prose(
    first=tr("Click the top left cell, and then the bottom right one. Compare the two scores."),
    looking=(
        tr(
            "Each cell of the heatmap is one SVM, with its own C and σ. The training part is divided into "
            "folds. The SVM is fitted without one fold, and is then scored on that fold. The colour is the "
            "mean of these validation scores."
        ),
        tr(
            "The outlined cells are within one standard error of the top score, so the data cannot tell "
            "them apart. One cell alone can be high by luck, so the star goes to an outlined cell whose "
            "neighbours also score well. Where those are equal, it goes to the smaller C."
        ),
    ),
    takeaway=(
        tr(
            "A large C with a small σ overfits: the training score is high and the validation score is low. "
            "A small C with a large σ underfits: both scores are low. Good cells lie along a diagonal, "
            "because a larger C makes up for a larger σ."
        ),
        tr(
            "The best of many validation scores is a little too high. For a fair score, use the test part on "
            "the Model page."
        ),
    ),
)
MEAN_OVER_FOLDS = tr("The validation score is the mean over the folds")
MEAN_SYMBOLS = tr("score")

CURVES = Prose(
    first=tr("Drag C from left to right, and watch the distance between the two lines."),
    looking=(
        tr(
            "The charts along C and σ are one column and one row of the heatmap, through the chosen model. "
            "The dashed line is the training score and the solid line is the validation score. The bands "
            "show how much the folds differ."
        ),
        tr("The last chart is a learning curve: the chosen model, fitted on more and more of the rows."),
    ),
    takeaway=(
        tr(
            "Where the two lines are far apart, the model has high variance, and more rows can help. Where "
            "they are close together and both low, it has high bias: try a larger C or a smaller σ before "
            "you collect more rows."
        ),
    ),
)
GAP = tr("The gap between the two lines")
GAP_SYMBOLS = tr("gap = training − validation")

RESAMPLES = Prose(
    first=tr("Click the top left cell, and then the bottom right one. Compare their bias and variance."),
    looking=(
        tr(
            "A resample is a new table, drawn at random from the training rows, so that some rows appear "
            "twice and others not at all. The same SVM is fitted on each resample. Each row is then "
            "predicted by the fits that did not see it."
        ),
        tr(
            "Bias is the share of rows whose most common prediction is wrong. Variance is how often one fit "
            "disagrees with the most common prediction. Disagreeing is harmful on a row where that "
            "prediction is right, and helpful on a row where it is wrong."
        ),
    ),
    takeaway=(
        tr(
            "A model that is too smooth has high bias. A model that follows every row has high variance. "
            "When σ is far too small, bias rises again: every new row is far from all the training rows, so "
            "every fit gives it the same class."
        ),
    ),
)
ERROR_IN_PARTS = tr("The error, in its three parts")
ERROR_SYMBOLS = tr("error = bias + harmful − helpful")

SCALING = Prose(
    first=tr("Compare the top scores of the two heatmaps. Then choose another table in the sidebar."),
    looking=(
        tr(
            "Both heatmaps use the same rows and the same folds. For the first, each column is scaled. For "
            "the second, the columns keep their own units. Each has the ranges of C and σ that suit it."
        ),
        tr("The switch “Scale the columns” decides which of the two the other tabs use."),
    ),
    takeaway=(
        tr(
            "A kernel measures the distance between rows. Without scaling, the column with the largest "
            "numbers decides that distance, and the other columns hardly count. Scaling matters little when "
            "all the columns already have the same units."
        ),
    ),
)
WORTH = tr("What scaling is worth")
WORTH_SYMBOLS = tr("worth = scaled − unscaled")


def diagnosis(found: Diagnosis, grid: Grid) -> str:
    scores = {"training": found.training, "validation": found.validation}
    verdicts = {
        "nothing learned": tr(
            "**Nothing was learned.** No cell beats guessing the largest class ({baseline:.3f}) by more than "
            "luck would. Check the label, or find more rows or better columns.",
            baseline=grid.baseline,
        ),
        "unfinished": tr(
            "**Unfinished.** The solver stopped before it found the solution, so no score is given for this "
            "model."
        ),
        "about right": tr(
            "**About right.** It scores {training:.3f} on its training rows and {validation:.3f} on "
            "validation, which is as good as the top cell. Test it on the Model page.",
            **scores,
        ),
        "guesses": tr(
            "**No better than guessing the largest class.** It scores {training:.3f} on its training rows "
            "and {validation:.3f} on validation.",
            **scores,
        ),
        "overfits": tr(
            "**Overfits.** It scores {training:.3f} on its training rows, but only {validation:.3f} on "
            "validation.",
            **scores,
        ),
        "underfits": tr(
            "**Underfits.** It scores only {training:.3f} on its own training rows, and {validation:.3f} on "
            "validation.",
            **scores,
        ),
    }
    sentences = [verdicts[found.verdict]]
    if found.better is not None:
        score = grid.means[VALIDATION][found.better]
        sentences.append(
            tr("Try {cell}, which scores {score:.3f}.", cell=grid.name_of(found.better), score=score)
        )
    return joined(sentences)


def how_it_was_validated(grid: Grid, train: Dataset, test_rows: int) -> str:
    if grid.on_validation_part:
        sentences = [
            tr(
                "Each cell is fitted on {rows:,} rows, and scored on the {held:,} rows of the validation "
                "part.",
                rows=len(train),
                held=len(train.validation or ()),
            )
        ]
    else:
        sentences = [
            tr(
                "Scores are means over {folds} folds of {rows:,} rows.",
                folds=len(grid.folds),
                rows=len(train),
            )
        ]
    if train.split_by == "group":
        sentences.append(tr("Rows with the same {column} stay together.", column=quoted(train.group)))
    if train.split_by == "time":
        sentences.append(tr("The rows are split into blocks of time."))
    if test_rows:
        sentences.append(
            trn(
                "{count:,} more row is held back for the test.",
                "{count:,} more rows are held back for the test.",
                test_rows,
            )
        )
    return joined(sentences)
