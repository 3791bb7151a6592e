"""The words of the Model page's views that compare models and estimate a score."""

from dataclasses import replace

from svmdash.studies.model.comparison import Verdict
from svmdash.ui.stage.explanation import Prose
from svmdash.wording import tr

COMPARISON = Prose(
    first=tr("Compare the SVM's dot with the others. Where two lines overlap, the difference may be luck."),
    looking=(
        tr(
            "Several kinds of model are fitted on the same folds of the training part. The coloured one is "
            "the SVM that the other tabs test and export. Each of the others is shown with the best of a "
            "few settings. The line through a dot is one standard error on each side."
        ),
        tr(
            "Each time that you choose another model on the Tune page, or change the table's columns, it is "
            "kept as a run. Click a run to go back to it. The best of many runs is partly lucky, so its "
            "validation score is a little too high."
        ),
    ),
    takeaway=(
        tr(
            "No kind of model is best for every table. When two scores are close, prefer the model that is "
            "simpler or easier to explain."
        ),
    ),
)

RULE_OF_THUMB = tr(
    "The rule of thumb uses only the number of rows m and the number of features n. The star marks this "
    "table. A neural network does well at every size, but it may be slow to fit."
)
COMPARISON_LESSON = replace(COMPARISON, looking=(*COMPARISON.looking, RULE_OF_THUMB))

EVALUATION = Prose(
    first=tr("Estimate the score. Then compare its interval with the dashed line, the score of guessing."),
    looking=(
        tr(
            "The table is divided into outer folds. For each one, the whole search is run again on the other "
            "rows, and its model is scored on that fold. This is nested cross-validation. A small table is "
            "divided three times, in different ways."
        ),
        tr(
            "The folds share most of their training rows, so their scores agree more than independent tests "
            "would. The interval is widened to allow for this, by the method of Nadeau and Bengio."
        ),
    ),
    takeaway=(
        tr(
            "One test part gives one of these dots, and another seed gives another. The mean over all the "
            "folds changes much less, so it is the better number to publish."
        ),
    ),
)

ADVICE = {
    "wide": tr(
        "With far more features than rows, the rule of thumb advises logistic regression or a linear SVM."
    ),
    "moderate": tr(
        "With few features and a moderate number of rows, the rule of thumb advises a Gaussian SVM."
    ),
    "long": tr(
        "With few features and very many rows, an exact kernel SVM is slow. The rule of thumb advises making "
        "more features, and then using a linear model."
    ),
    "between": tr("The rule of thumb gives no advice between 10,000 and 50,000 rows."),
    "large": tr("The rule of thumb gives no advice when there are many features and also many rows."),
}


def verdict(found: Verdict) -> str:
    values = {"svm": found.chosen.score, "other": found.best_other.score, "name": found.best_other.name}
    if found.outcome == "nothing learned":
        return tr(
            "**Nothing was learned.** No model beats guessing ({guess:.3f}) by more than luck would. Check "
            "the label, or find more rows or better columns.",
            guess=found.guess.score,
        )
    if found.outcome == "other wins":
        return tr(
            "**Another kind of model wins: {name}.** It scores {other:.3f}, which is clearly above the SVM's "
            "{svm:.3f}.",
            **values,
        )
    if found.outcome == "level":
        return tr(
            "**The SVM is about as good as the best other model.** It scores {svm:.3f}, against {other:.3f} "
            "for {name}. Luck alone could make that difference.",
            **values,
        )
    return tr(
        "**No other kind of model beats the SVM.** It scores {svm:.3f}. The best of the others is {name}, "
        "with {other:.3f}.",
        **values,
    )
