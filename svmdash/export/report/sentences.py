"""Sentences about a model's results. The app and the report share them, so the two cannot disagree."""

from svmdash.data.dataset import Dataset
from svmdash.models.importance import ColumnImportance
from svmdash.models.out_of_fold import OutOfFold
from svmdash.models.testing import HeldOutScores
from svmdash.studies.model.decision import Consequences, Decision
from svmdash.studies.model.findings import Tested
from svmdash.studies.model.reasons import clear_columns
from svmdash.tuning.metrics import METRICS
from svmdash.wording import joined, listed, quoted, tr, trn


def amount(cost: float) -> str:
    return f"{cost:,.0f}" if cost >= 100 else f"{cost:.3g}"


def shown_metric(scores: HeldOutScores, wanted: str) -> str:
    """Return the metric that was tuned for, unless the test rows lack a class that it needs."""
    return wanted if wanted in scores.scores else "accuracy"


def on_test_scores(scores: HeldOutScores, metric: str, decision: Decision) -> str:
    metric = shown_metric(scores, metric)
    found, guessing, confusion = scores.scores[metric], scores.guessing[metric], scores.confusion
    sentences: list[str] = [
        trn(
            "On {count:,} test row the {metric} is **{score:.3f}**, with a 95% interval from {low:.3f} to "
            "{high:.3f}. Guessing gives {guessing:.3f}.",
            "On {count:,} test rows the {metric} is **{score:.3f}**, with a 95% interval from {low:.3f} to "
            "{high:.3f}. Guessing gives {guessing:.3f}.",
            confusion.sum(),
            metric=METRICS[metric],
            guessing=guessing,
            **vars(found),
        )
    ]
    if scores.independent_rows < confusion.sum() / 2:
        sentences.append(
            trn(
                "Related rows count for less, so these are worth about {count:,} independent row.",
                "Related rows count for less, so these are worth about {count:,} independent rows.",
                round(scores.independent_rows),
            )
        )
    if found.low <= guessing and not decision.is_set:
        sentences.append(tr("**This does not show that the model is better than guessing.**"))
    if scores.never_predicted:
        sentences.append(tr("**It never predicts {classes}.**", classes=listed(scores.never_predicted)))
    code = scores.positive
    if confusion[code].any() and confusion[:, code].any():
        sentences.append(
            _on_one_class(
                scores.classes[code], confusion[code, code], confusion[code].sum(), confusion[:, code].sum()
            )
        )
    if decision.costs is not None:
        stakes = confusion.sum(axis=1) * decision.costs
        sentences.insert(0, _on_cost(decision.total_cost(confusion), stakes.sum() - stakes.max()))
    if decision.is_set and metric != "roc_auc":
        sentences.append(tr("The model accepts more of the cheaper mistakes, which can lower its score."))
    return joined(sentences)


def _on_one_class(label: object, found: int, positives: int, flagged: int) -> str:
    return trn(
        "It finds **{found:,} of {positives:,}** rows of {label}, with {count:,} false alarm.",
        "It finds **{found:,} of {positives:,}** rows of {label}, with {count:,} false alarms.",
        flagged - found,
        found=int(found),
        positives=int(positives),
        label=quoted(label),
    )


def _on_cost(total: float, without_model: float) -> str:
    return tr(
        "The mistakes cost **{total}** in all. Giving every row the same class would cost at least "
        "{without}.",
        total=amount(total),
        without=amount(without_model),
    )


def doubts_on_test(tested: Tested) -> list[str]:
    doubts: list[str] = []
    if tested.looks > 1:
        doubts.append(
            tr(
                "The test rows have been looked at **{count} times**, with different models, so the score is "
                "a little optimistic.",
                count=tested.looks,
            )
        )
    if tested.shared_rows > tested.scores.confusion.sum() / 100:
        doubts.append(
            trn(
                "{count:,} test row is also in the training table, which may make the score too high.",
                "{count:,} test rows are also in the training table, which may make the score too high.",
                tested.shared_rows,
            )
        )
    return doubts


def on_rule(rows: Dataset | OutOfFold, decision: Decision, threshold: float | None = None) -> str:
    """Say how the model turns its scores into a class."""
    label = quoted(decision.positive_class(rows))
    if threshold is None and decision.is_set:
        return tr("The model predicts the class with the largest probability × cost of missing it.")
    if threshold is None:
        return tr("No costs are set, so the SVM's own predictions are used.")
    if decision.is_set:
        return tr(
            "The model predicts {label} when its probability is above **{threshold:.3g}**.",
            label=label,
            threshold=threshold,
        )
    return tr(
        "With no costs set, the SVM predicts {label} above a probability of {threshold:.2g}.",
        label=label,
        threshold=threshold,
    )


def on_consequences(scored: OutOfFold, decision: Decision, found: Consequences) -> str:
    sentences = [
        on_rule(scored, decision, found.threshold),
        _on_one_class(decision.positive_class(scored), found.found, found.positives, found.flagged),
    ]
    if decision.costs is not None:
        sentences.append(_on_cost(found.outcome.total_cost, found.outcome.cost_without_model))
    return joined(sentences)


def on_scored_rows(scored: OutOfFold) -> str:
    if scored.is_sampled:
        return tr(
            "These counts are for a sample of {count:,} training rows, each scored out-of-fold. The test "
            "part is not used.",
            count=len(scored.rows),
        )
    return tr(
        "These counts are for the {count:,} training rows, each scored out-of-fold. The test part is not "
        "used.",
        count=len(scored.rows),
    )


def on_importance(found: ColumnImportance) -> str:
    clear = clear_columns(found)
    if not clear:
        return tr(
            "**No single column clearly matters:** every interval includes 0. There may be too few rows, or "
            "several columns may hold the same information."
        )
    first = tr(
        "The model relies most on **{column}**. Shuffling it lowers the {metric} by {lost:.3f}, from "
        "{score:.3f}.",
        column=quoted(clear[0]),
        metric=METRICS[found.metric],
        lost=found.table["importance"][clear[0]],
        score=found.score,
    )
    if len(clear) == 1:
        return joined([first, tr("No other column clearly matters.")])
    return joined([first, tr("It also relies on {columns}.", columns=listed(clear[1:]))])


def on_importance_rows(found: ColumnImportance) -> str:
    if found.is_sampled:
        return tr(
            "Importance is measured out-of-fold, on a sample of {count:,} training rows.", count=found.rows
        )
    return tr("Importance is measured out-of-fold, on all {count:,} training rows.", count=found.rows)
