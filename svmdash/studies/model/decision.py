"""How a model's probabilities become predictions: by typed costs, by a threshold, or not at all."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from svmdash.data.dataset import Dataset
from svmdash.models.calibrated import probabilities_of
from svmdash.models.costs import Outcome, costs_at, gains_curve, outcome, threshold_of
from svmdash.models.out_of_fold import OutOfFold, positive_code

Rows = Dataset | OutOfFold


@dataclass(frozen=True)
class Decision:
    """Classes go by their positions. With neither costs nor a threshold, the SVM's own predictions stand."""

    positive: int
    costs: tuple[float, ...] | None = None
    threshold: float | None = None
    """If there is one, it decides, and the costs only price the mistakes."""

    @classmethod
    def checked(
        cls,
        rows: Rows,
        positive: int | None = None,
        costs: tuple[float, ...] | None = None,
        threshold: float | None = None,
    ) -> "Decision":
        """Return the parts of a choice that suit these classes. By default the rarest is positive."""
        count = len(rows.classes)
        if positive is None or positive >= count:
            positive = positive_code(rows.classes, rows.class_sizes)
        if costs is not None and len(costs) != count:
            costs = None
        return cls(positive, costs, threshold if count == 2 else None)

    @property
    def is_set(self) -> bool:
        return self.costs is not None or self.threshold is not None

    def positive_class(self, rows: Rows) -> Any:
        return rows.classes.tolist()[self.positive]

    def prices(self, rows: Rows) -> dict[Any, float] | None:
        return None if self.costs is None else dict(zip(rows.classes.tolist(), self.costs, strict=True))

    def rule(self, rows: Rows) -> dict[Any, float] | None:
        """Return the `costs` that `fit` needs to decide in this way."""
        if self.threshold is None:
            return self.prices(rows)
        return costs_at(rows, self.threshold, self.positive_class(rows))

    def total_cost(self, confusion: np.ndarray) -> float:
        missed = confusion.sum(axis=1) - confusion.diagonal()
        return float(missed.sum() if self.costs is None else missed @ self.costs)


@dataclass(frozen=True, eq=False)
class Consequences:
    """These say what a decision does to the out-of-fold rows."""

    outcome: Outcome
    svm_cost: float
    """This is the total cost of the SVM's own predictions."""
    threshold: float | None
    """With two classes, the positive one is predicted above this probability."""
    positives: int
    flagged: int
    found: int

    @property
    def rows(self) -> int:
        return int(self.outcome.confusion.sum())


def consequences(scored: OutOfFold, decision: Decision) -> Consequences:
    rule = decision.rule(scored)
    found = outcome(scored, decision.prices(scored), rule)
    code = decision.positive
    threshold = None
    if len(scored.classes) == 2 and rule is None:
        threshold = float(probabilities_of(np.zeros((2, 2)), *scored.calibration)[code])
    elif len(scored.classes) == 2:
        threshold = threshold_of(scored, rule, decision.positive_class(scored))
    return Consequences(
        outcome=found,
        svm_cost=decision.total_cost(outcome(scored).confusion),
        threshold=threshold,
        positives=int(found.confusion[code].sum()),
        flagged=int(found.confusion[:, code].sum()),
        found=int(found.confusion[code, code]),
    )


def gains(scored: OutOfFold, decision: Decision) -> pd.DataFrame:
    return gains_curve(scored, decision.prices(scored), decision.positive_class(scored))
