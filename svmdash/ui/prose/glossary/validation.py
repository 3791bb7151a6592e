"""The terms of tuning and scoring a model."""

from svmdash.ui.stage.explanation import Term
from svmdash.wording import tr

TERMS = (
    Term(
        tr("fitting"),
        tr(
            "Finding the weights that suit the training rows. It is also called training. One result is a "
            "fit."
        ),
        forms=(tr("fitted"),),
    ),
    Term(
        tr("validation"),
        tr(
            "Scoring a model on rows that it did not learn from, in order to choose its settings. In "
            "cross-validation this is done once for each fold."
        ),
        forms=(tr("cross-validation"),),
    ),
    Term(
        tr("fold"),
        tr("One of the equal parts into which the training rows are divided for cross-validation."),
    ),
    Term(
        tr("out-of-fold"),
        tr(
            "Predicted by the model that was fitted without this row's fold, so the model had not seen "
            "the row."
        ),
    ),
    Term(
        tr("test part"),
        tr(
            "Rows that are put aside at the start and used for no choice. Only they give a fair score "
            "for the chosen model."
        ),
    ),
    Term(
        tr("tuning"),
        tr(
            "Trying many settings, such as values of C and σ, and keeping those with the best "
            "validation score."
        ),
        forms=(tr("tuned"),),
    ),
    Term(
        tr("grid"),
        tr("All the combinations of settings that tuning tries. The heatmap shows each one as a cell."),
        forms=(tr("heatmap"),),
    ),
    Term(
        tr("bias"),
        tr(
            "The part of the error that stays when the model is fitted again on other rows. It is high "
            "when the model is too simple."
        ),
    ),
    Term(
        tr("variance"),
        tr(
            "How much the predictions change when the model is fitted again on other rows. It is high "
            "when the model follows noise."
        ),
    ),
    Term(
        tr("overfitting"),
        tr(
            "Learning the noise in the training rows. The training score is high, but the score on new "
            "rows is much lower."
        ),
        forms=(tr("overfit"),),
    ),
    Term(
        tr("underfitting"),
        tr("Being too simple for the pattern. The score is low even on the training rows."),
        forms=(tr("underfit"),),
    ),
    Term(
        tr("resample"),
        tr(
            "A new table that is drawn at random from the training rows, with repeats. Fitting on many of "
            "them shows how stable a model is."
        ),
    ),
    Term(
        tr("noise"),
        tr(
            "Random differences in the data that no model can predict. The noise floor is the error that "
            "they cause even for the best possible model."
        ),
        forms=(tr("noise floor"),),
    ),
    Term(
        tr("accuracy"),
        tr("The share of rows that are predicted correctly."),
    ),
    Term(
        tr("balanced accuracy"),
        tr("The mean of the recall of each class. A rare class counts as much as a common one."),
    ),
    Term(
        tr("ROC AUC"),
        tr(
            "The chance that a random row of class 1 gets a higher z than a random row of class 0. "
            "Guessing gives 0.5, and the best is 1."
        ),
    ),
    Term(
        tr("precision"),
        tr("Of the rows that are predicted to be in a class, the share that really are."),
    ),
    Term(
        tr("recall"),
        tr("Of the rows that really are in a class, the share that the model finds."),
    ),
    Term(
        tr("F1"),
        tr(
            "One score that is high only if both precision and recall are high: twice their product, "
            "divided by their sum."
        ),
    ),
    Term(
        tr("confusion matrix"),
        tr("A table that counts the rows for each true class and each predicted class."),
    ),
    Term(
        tr("standard error"),
        tr("How much a score would usually change if it were measured on other rows."),
    ),
    Term(
        tr("confidence interval"),
        tr("A range that is likely to hold the true score. It is wide when there are few rows to score on."),
    ),
    Term(
        tr("class weight"),
        tr(
            "A factor on C for the rows of one class. A larger factor for a rare class stops the model "
            "from ignoring it."
        ),
    ),
    Term(
        tr("learning curve"),
        tr(
            "A chart of the scores against the number of training rows. It shows whether more rows "
            "would help."
        ),
    ),
    Term(
        tr("leak"),
        tr(
            "Information about the label that reaches the model in training, but will not be there for "
            "new rows. It makes scores too high."
        ),
        forms=(tr("leakage"),),
    ),
)
