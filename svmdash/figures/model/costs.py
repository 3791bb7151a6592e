"""What a threshold costs and finds, and whether the probabilities can be believed."""

import numpy as np
import pandas as pd

from svmdash.figures.theme import (
    ACCENT,
    INK,
    PAPER,
    SOFT_INK,
    Figure,
    axis,
    dots,
    figure,
    line,
    literal,
    named,
    upright,
)
from svmdash.studies.model.decision import Consequences
from svmdash.wording import tr

_HANDLE = {"color": INK, "size": 13, "line": {"color": PAPER, "width": 2}}
_SHARES = {"range": [-0.03, 1.03], "tickformat": ".0%"}


def cost_figure(gains: pd.DataFrame, found: Consequences) -> Figure:
    """Only the last two traces follow the threshold, which keeps a drag quick."""
    assert found.threshold is not None
    top = 1.05 * float(max(gains["cost"].max(), 1e-9))
    thresholds, costs = np.append(1, gains["threshold"]), np.append(gains["cost"].iloc[0], gains["cost"])
    traces = [
        line(thresholds, costs, ACCENT, 2.5, **named("", "%{x:.2f}: %{y:,.4~g}")),
        upright(found.threshold, [0, top]),
        dots([found.threshold], [found.outcome.total_cost], _HANDLE),
    ]
    return figure(traces, axis(tr("threshold"), range=[-0.03, 1.03]), axis(tr("total cost"), range=[0, top]))


def gains_figure(gains: pd.DataFrame, found: Consequences, label: object) -> Figure:
    curve = gains["flagged"].to_numpy(), gains["found"].to_numpy()
    traces = [
        line([0, 1], [0, 1], SOFT_INK, 1.2, "dash", **named(tr("guessing"))),
        line(*curve, ACCENT, 2.5, **named(tr("model"), "%{x:.0%}, %{y:.0%}")),
        dots([found.flagged / found.rows], [found.found / max(found.positives, 1)], _HANDLE),
    ]
    yaxis = axis(tr("share of “{label}” found", label=literal(label)), **_SHARES)
    return figure(traces, axis(tr("share of rows flagged"), **_SHARES), yaxis, showlegend=True)


def reliability_figure(bins: pd.DataFrame, label: object) -> Figure:
    bars = {
        "array": (bins["high"] - bins["observed"]).tolist(),
        "arrayminus": (bins["observed"] - bins["low"]).tolist(),
        "color": ACCENT,
        "thickness": 1.2,
    }
    hover = tr("{share} of {count} rows", share="%{y:.0%}", count="%{text:,}")
    observed = dots(
        bins["probability"].tolist(),
        bins["observed"].tolist(),
        {"color": ACCENT, "size": 9},
        error_y=bars,
        text=bins["rows"].tolist(),
        **named(tr("observed, with a 95% interval"), hover),
    )
    ideal = line([0, 1], [0, 1], SOFT_INK, 1.2, "dash", **named(tr("perfect calibration")))
    xaxis = axis(tr("predicted probability of “{label}”", label=literal(label)), range=[-0.03, 1.03])
    return figure([ideal, observed], xaxis, axis(tr("share that is in the class"), **_SHARES))
