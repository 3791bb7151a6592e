"""What mistakes cost, and where to put the threshold. All of it is quick enough to follow a slider."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from svmdash.data.dataset import Dataset
from svmdash.errors import InputError
from svmdash.models.out_of_fold import OutOfFold, class_code, positive_code
from svmdash.wording import quoted, tr

Costs = Mapping[Any, float]
"""Costs give the cost of missing a row of each class. A class that is not named costs 1."""

_CURVE_POINTS = 200


@dataclass(frozen=True, eq=False)
class Outcome:
    """An outcome counts what a rule for deciding does to the out-of-fold rows."""

    confusion: np.ndarray
    """The rows are the actual classes and the columns are the predicted ones."""
    total_cost: float
    cost_without_model: float
    """This is the cost of giving every row the one class that is cheapest to give."""


def cost_of_each_class(classes: np.ndarray, costs: Costs | None) -> np.ndarray:
    """Check the costs, and return them in the order of the classes."""
    if not isinstance(costs, Mapping | None):
        raise InputError(tr("Give the costs as a dict from each class to the cost of missing it."))
    found = np.ones(len(classes))
    for label, cost in (costs or {}).items():
        if not isinstance(cost, Real) or not 0 < float(cost) < np.inf:
            raise InputError(
                tr(
                    "The cost of missing {label} is {cost}. Choose a number greater than 0.",
                    label=quoted(label),
                    cost=quoted(cost),
                )
            )
        found[class_code(classes, label)] = cost
    return found


def threshold_of(scored: OutOfFold | Dataset, costs: Costs | None, positive: Any = None) -> float:
    """Return the probability above which the positive one of two classes is the cheaper prediction."""
    each = cost_of_each_class(scored.classes, costs)
    return float(1 - each[_one_of_two(scored, positive)] / each.sum())


def costs_at(scored: OutOfFold | Dataset, threshold: float, positive: Any = None) -> dict[Any, float]:
    """Return the costs under which `fit` predicts the positive class above this probability."""
    if not 0 < threshold < 1:
        raise InputError(tr("The threshold must be greater than 0 and less than 1."))
    return {scored.classes.tolist()[_one_of_two(scored, positive)]: (1 - threshold) / threshold}


def outcome(scored: OutOfFold, costs: Costs | None = None, rule: Costs | None = None) -> Outcome:
    """Count the mistakes of a model fitted with `costs=rule`, and price them by `costs`.

    The rule is by default the costs themselves. With neither, the predictions are the SVM's own.
    """
    rule = costs if rule is None else rule
    predicted = scored.predicted
    if rule is not None:
        predicted = np.argmax(scored.probabilities * cost_of_each_class(scored.classes, rule), axis=1)
    count = len(scored.classes)
    confusion = np.bincount(scored.actual * count + predicted, minlength=count**2).reshape(count, count)
    each = cost_of_each_class(scored.classes, costs)
    at_stake = confusion.sum(axis=1) * each
    return Outcome(
        confusion=confusion,
        total_cost=float(at_stake.sum() - confusion.diagonal() @ each),
        cost_without_model=float(at_stake.sum() - at_stake.max()),
    )


def gains_curve(scored: OutOfFold, costs: Costs | None = None, positive: Any = None) -> pd.DataFrame:
    """Return what happens as the threshold on the positive class's probability falls.

    At each `threshold`, a share `flagged` of all rows is above it, and these hold a share `found` of the
    positive rows. `cost` counts the positive rows that are missed and the other rows that are flagged.
    """
    code = scored.positive_code(positive)
    order = np.argsort(-scored.probabilities[:, code])
    falling = np.append(scored.probabilities[order, code], 0)
    is_positive = scored.actual[order] == code
    each = cost_of_each_class(scored.classes, costs)
    found = np.append(0, np.cumsum(is_positive))
    false_alarms = np.append(0, np.cumsum(each[scored.actual[order]] * ~is_positive))
    # No threshold can separate rows whose probabilities are equal.
    cuts = np.unique([0, *np.flatnonzero(np.diff(falling)) + 1, len(order)])
    cuts = cuts[np.unique(np.linspace(0, len(cuts) - 1, _CURVE_POINTS).round().astype(int))]
    return pd.DataFrame(
        {
            "threshold": falling[cuts],
            "flagged": cuts / len(order),
            "found": found[cuts] / max(found[-1], 1),
            "cost": (found[-1] - found[cuts]) * each[code] + false_alarms[cuts],
        }
    )


def _one_of_two(scored: OutOfFold | Dataset, positive: Any) -> int:
    if len(scored.classes) != 2:
        raise InputError(tr("A threshold needs two classes. Give the cost of missing each class instead."))
    return positive_code(scored.classes, scored.class_sizes, positive)
