"""All that is worked out for one chosen model. The app and the `--report` command share these steps."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.models.costs import Costs
from svmdash.models.decisions import calibrated
from svmdash.models.effects import PartialDependence, partial_dependence
from svmdash.models.fit import fit
from svmdash.models.importance import ColumnImportance
from svmdash.models.out_of_fold import OutOfFold, out_of_fold
from svmdash.runtime.progress import Progress
from svmdash.studies.model.decision import Decision
from svmdash.studies.model.reasons import out_of_fold_importance
from svmdash.wording import quoted, tr, trn

Run = Callable[..., Any]
"""`run(activity, function, *args, **keywords)` calls a function with a `progress`, and keeps its result."""


@dataclass(frozen=True, eq=False)
class Analysis:
    run: Run
    train: Dataset
    settings: dict[str, Any]
    """These are the keywords of `fit` for the plain SVM."""
    decision: Decision

    def fit_keywords(self, probability: bool) -> dict[str, Any]:
        """Return the keywords with which `fit` gives the same model as `model` does."""
        rule = self.decision.rule(self.train)
        if rule is None:
            return self.settings | {"probability": probability}
        return self.settings | {"probability": True, "costs": rule}

    def svm(self, rows: Dataset) -> Pipeline:
        activity = trn("Fitting on {count:,} row", "Fitting on {count:,} rows", len(rows))
        return self.run(activity, fit, rows, **self.settings)

    def scored(self, rows: Dataset) -> OutOfFold:
        return self.run(tr("Scoring each fold"), out_of_fold, rows, partial(fit, **self.settings))

    def model(self, rows: Dataset, probability: bool = False) -> Pipeline:
        """Return the model that follows the decision, fitted on these rows."""
        if not probability and not self.decision.is_set:
            return self.svm(rows)
        rule = self.decision.rule(self.train)
        return self.run(tr("Adding probabilities"), _calibrated, self.svm(rows), self.scored(rows), rule)

    def importance(self) -> ColumnImportance:
        return self.run(tr("Shuffling each column"), out_of_fold_importance, self.train, self.settings)

    def effect_of(self, column: str) -> PartialDependence:
        model = self.model(self.train, probability=True)
        return self.run(
            tr("Changing {column}", column=quoted(column)), partial_dependence, model, self.train, column
        )


def _calibrated(model: Pipeline, scored: OutOfFold, rule: Costs | None, progress: Progress) -> Pipeline:
    progress.check()
    return calibrated(model, scored, rule)
