"""The report's charts."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind
from svmdash.export.report.svg import WIDTH, Chart, room_for, shortened
from svmdash.models.effects import PartialDependence
from svmdash.models.importance import ColumnImportance
from svmdash.studies.model.decision import Consequences
from svmdash.studies.model.findings import MIN_ROWS_TO_NAME, Search
from svmdash.studies.model.reasons import shown_value
from svmdash.tuning.grid import VALIDATION
from svmdash.tuning.metrics import METRICS
from svmdash.wording import quoted, tr

_MAX_BARS = 12
_MAX_NUMBERED_CELLS = 17
_UNIT = (0.0, 1.0)


def heatmap(search: Search) -> Chart:
    grid = search.grid
    scores = grid.means[VALIDATION]
    rows, columns = scores.shape
    title = tr(
        "Validation {metric} of each cell. The frame is at, or nearest to, the chosen model.",
        metric=METRICS[grid.metric],
    )
    chart = Chart(title, (0, columns), (0, rows), left=66, height=60 + 19 * rows, width=2 * WIDTH)
    high = float(np.nanmax(scores))
    low = min(float(np.nanquantile(scores, 0.2)), high - 0.05)
    for row, column in np.argwhere(~np.isnan(scores)):
        shade = float(np.clip((scores[row, column] - low) / (high - low), 0, 1))
        chart.box((column, column + 1), (row, row + 1), "cell", 0.06 + 0.94 * shade)
        if columns <= _MAX_NUMBERED_CELLS:
            chart.text(
                column + 0.5, row + 0.5, f"{scores[row, column]:.3f}", "pale" if shade > 0.6 else "dark"
            )
    axis = grid.spec.kernel.axis
    value = search.chosen_grid.values[search.chosen_cell[1]] if axis else None
    row, column = grid.nearest_cell(search.chosen_grid.Cs[search.chosen_cell[0]], value)
    chart.box((column, column + 1), (row, row + 1), "frame")
    chart.y_axis("C", [(place + 0.5, f"{C:g}") for place, C in enumerate(grid.Cs)], has_rules=False)
    if axis:
        ticks = [(place + 0.5, f"{each:.3g}") for place, each in enumerate(grid.values)]
        chart.x_axis(axis.symbol, ticks[:: 1 + columns // _MAX_NUMBERED_CELLS], has_rules=False)
    return chart


def cost_curve(gains: pd.DataFrame, found: Consequences) -> Chart:
    assert found.threshold is not None
    chart = Chart(tr("Total cost at each threshold"), _UNIT, (0, 1.05 * max(gains["cost"].max(), 1e-9)))
    chart.x_axis(tr("threshold"))
    chart.y_axis(tr("total cost"))
    chart.line([1, *gains["threshold"]], [gains["cost"].iloc[0], *gains["cost"]], "curve")
    chart.dot(found.threshold, found.outcome.total_cost, "chosen")
    return chart


def gains_curve(gains: pd.DataFrame, found: Consequences, label: object) -> Chart:
    title = tr("Gains curve for {label}", label=quoted(label))
    chart = _square(title, tr("share of rows flagged"), tr("share of the class found"))
    chart.line(gains["flagged"], gains["found"], "curve")
    chart.dot(found.flagged / found.rows, found.found / max(found.positives, 1), "chosen")
    return chart


def reliability(bins: pd.DataFrame, label: object) -> Chart:
    title = tr("Reliability for {label}, with 95% intervals", label=quoted(label))
    chart = _square(title, tr("predicted probability"), tr("share that is in the class"))
    for probability, observed, low, high in bins[["probability", "observed", "low", "high"]].to_numpy(float):
        chart.line([probability] * 2, [low, high], "interval")
        chart.dot(probability, observed)
    return chart


def roc_curve(rates: tuple[np.ndarray, np.ndarray], label: object) -> Chart:
    title = tr("ROC curve for {label}", label=quoted(label))
    chart = _square(title, tr("false positive rate"), tr("true positive rate"))
    kept = np.unique(np.linspace(0, len(rates[0]) - 1, 200).astype(int))
    chart.line(rates[0][kept], rates[1][kept], "curve")
    return chart


def _square(title: str, across: str, up: str) -> Chart:
    chart = Chart(title, _UNIT, _UNIT)
    chart.x_axis(across)
    chart.y_axis(up)
    chart.line(_UNIT, _UNIT, "guess")
    return chart


def bars(
    title: str, axis: str, values: pd.Series, reach: Sequence[float] | None = None, width: int = WIDTH
) -> Chart:
    """Return a bar for each of the first names in the index, with an interval of `reach` on each side."""
    values = values.head(_MAX_BARS)
    errors = np.zeros(len(values)) if reach is None else np.asarray(reach)[: len(values)]
    names = [shortened(name, 22 * width // WIDTH) for name in values.index]
    span = min(0.0, (values - errors).min()), max(0.001, 1.05 * (values + errors).max())
    chart = Chart(title, span, (len(values), 0), room_for(names), 52 + 20 * len(values), width)
    chart.x_axis(axis)
    chart.y_axis("", [(place + 0.5, name) for place, name in enumerate(names)], has_rules=False)
    for place, (value, error) in enumerate(zip(values, errors, strict=True)):
        chart.box((0, value), (place + 0.15, place + 0.85))
        if error:
            chart.line([value - error, value + error], [place + 0.5] * 2, "interval")
    return chart


def importance(found: ColumnImportance) -> Chart:
    table = found.table
    return bars(
        tr("Permutation importance, with 95% intervals"),
        tr("{metric} lost when shuffled", metric=METRICS[found.metric]),
        table["importance"],
        (table["high"] - table["importance"]).tolist(),
        2 * WIDTH,
    )


def effect(found: PartialDependence, train: Dataset, code: int) -> Chart | None:
    """Return None where too few values can be shown. A rare category could point to one row."""
    assert found.probabilities is not None
    shares = found.probabilities.iloc[:, code]
    kind = train.kinds[found.column]
    title = tr("The effect of {column}", column=quoted(found.column))
    axis = tr("mean probability of {label}", label=quoted(shortened(shares.name, 14)))
    if kind == Kind.CATEGORY:
        counts = train.features[found.column].value_counts()
        shares = shares[shares.index.isin(counts.index[counts >= MIN_ROWS_TO_NAME])]
    if len(shares) < 2:
        return None
    if kind == Kind.CATEGORY:
        return bars(title, axis, shares.head(_MAX_BARS).sort_values(ascending=False))
    span = float(shares.index[0]), float(shares.index[-1])
    chart = Chart(title, span, (0, min(1.0, 1.15 * shares.max())), height=220)
    ticks = None
    if kind == Kind.DATE:
        ticks = [(day, shown_value(round(day), kind)) for day in np.linspace(*span, 7)[1::2]]
    chart.x_axis(shortened(found.column, 44), ticks)
    chart.y_axis(axis)
    chart.line(shares.index, shares, "curve")
    return chart
