"""A paragraph on the methods, for a paper, and the things to be careful of."""

from importlib.metadata import version

from svmdash.data.schema import Kind
from svmdash.export.report.sentences import doubts_on_test
from svmdash.studies.model.findings import Findings
from svmdash.tuning.metrics import METRICS
from svmdash.tuning.tune import candidate_title
from svmdash.wording import joined, listed, quoted, tr, trn

_FEW_TEST_ROWS = 30


def methods(findings: Findings) -> str:
    data = findings.data
    sentences = [
        trn(
            "A support vector machine (Cortes and Vapnik, 1995) was trained to predict {label} ({classes} "
            "classes) from {count:,} column, in a table of {rows:,} rows.",
            "A support vector machine (Cortes and Vapnik, 1995) was trained to predict {label} ({classes} "
            "classes) from {count:,} columns, in a table of {rows:,} rows.",
            len(findings.columns),
            label=quoted(data.labels.name),
            classes=len(data.classes),
            rows=len(data),
        ),
        *_on_splits(findings),
        *_on_search(findings),
        tr(
            "Probabilities were calibrated on out-of-fold scores, by a softmax form of Platt's (1999) method."
        ),
    ]
    if findings.decision.threshold is not None:
        sentences.append(tr("The threshold was set by hand, on out-of-fold probabilities."))
    elif findings.decision.is_set:
        sentences.append(tr("Each row was given the class with the least expected cost."))
    if findings.importance is not None:
        sentences.append(tr("The importance of each column was measured by permutation, out-of-fold."))
    if findings.tested is not None:
        sentences.append(
            tr(
                "The 95% intervals of the test scores come from a Dirichlet posterior of the confusion "
                "matrix."
            )
        )
        if "roc_auc" in findings.tested.scores.scores:
            sentences.append(tr("That of ROC AUC follows Hanley and McNeil (1982)."))
        if findings.tested.file is None and findings.data.split_by != "random":
            sentences.append(tr("The intervals allow for dependence between the test rows."))
    sentences.append(
        tr("The analysis used svmdash and scikit-learn {version}.", version=version("scikit-learn"))
    )
    return joined(sentences)


def _on_splits(findings: Findings) -> list[str]:
    data, tested = findings.data, findings.tested
    held = len(data) - len(findings.train)
    sentences: list[str] = []
    if tested is not None and tested.file is not None:
        sentences.append(
            tr(
                "The final model was fitted on the whole table, and tested on a separate file of {rows:,} "
                "rows.",
                rows=int(tested.scores.confusion.sum()),
            )
        )
    elif held and data.split_by == "time":
        sentences.append(tr("The last {rows:,} rows in time were held back as a test set.", rows=held))
    elif held:
        sentences.append(
            tr(
                "A stratified random sample of {rows:,} rows (seed {seed}) was held back as a test set.",
                rows=held,
                seed=findings.search.seed,
            )
        )
    if data.split_by == "time":
        sentences.append(tr("The folds were blocks of consecutive rows."))
    if data.group is not None:
        sentences.append(
            tr("Rows with the same {column} stayed on one side of every split.", column=quoted(data.group))
        )
    return sentences


def _on_search(findings: Findings) -> list[str]:
    search, grid = findings.search, findings.grid
    values = {"metric": METRICS[grid.metric], "cells": grid.means[0].size}
    sentences: list[str] = []
    if grid.on_validation_part:
        sentences.append(
            tr("A grid of {cells} settings was scored by {metric} on a separate validation set.", **values)
        )
    else:
        sentences.append(
            tr(
                "A grid of {cells} settings was scored by {metric} in {folds}-fold cross-validation on "
                "{rows:,} training rows.",
                folds=len(grid.folds),
                rows=len(grid.sample),
                **values,
            )
        )
    if len(search.trials) > 1:
        sentences.append(
            tr(
                "In all, {count} pairs of kernel and scaling were compared in this way.",
                count=len(search.trials),
            )
        )
    sentences.append(tr("All preprocessing was learned from training rows alone."))
    if not grid.spec.kernel.reads_text and findings.data.columns_of(Kind.CATEGORY):
        sentences.append(tr("Categories were one-hot encoded."))
    if grid.spec.class_weight == "balanced":
        sentences.append(tr("Classes were weighted in inverse proportion to their sizes."))
    chosen = {"model": candidate_title(grid.spec), "cell": search.chosen_grid.name_of(search.chosen_cell)}
    if search.is_picked:
        sentences.append(tr("The final model was chosen by hand: {model}, with {cell}.", **chosen))
    else:
        sentences.append(
            tr(
                "The final model ({model}, with {cell}) was chosen among the best settings, after smoothing "
                "their scores over the grid.",
                **chosen,
            )
        )
    return sentences


def caveats(findings: Findings) -> list[str]:
    tested = findings.tested
    found: list[str] = list(findings.leaks)
    if tested is None:
        found.append(
            tr("There is no test score here. A validation score is optimistic, as it chose the model.")
        )
    else:
        found += doubts_on_test(tested)
        sizes = tested.scores.confusion.sum(axis=1)
        if small := tested.scores.classes[sizes < _FEW_TEST_ROWS].tolist():
            found.append(
                tr(
                    "These classes have fewer than {count} test rows, so their scores are uncertain: "
                    "{classes}.",
                    count=_FEW_TEST_ROWS,
                    classes=listed(small),
                )
            )
    found += [*findings.grid.notes, *findings.model_notes]
    found += [
        tr("The scores hold for new rows only if those are like the rows of this table."),
        tr("Check that every column would be known before the label is. If not, the scores are too high."),
        tr(
            "What matters to the model is not always a cause. Columns that hold the same information hide "
            "each other."
        ),
    ]
    return found
