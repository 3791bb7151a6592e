"""The report's scores, as a table for other programs."""

import pandas as pd

from svmdash.studies.model.findings import Findings
from svmdash.tuning.grid import VALIDATION


def score_table(findings: Findings) -> pd.DataFrame:
    search, tested = findings.search, findings.tested
    grid, cell = search.chosen_grid, search.chosen_cell
    validation = {"score": grid.means[VALIDATION][cell], "standard_error": grid.standard_error(cell)}
    rows = [{"part": "validation", "metric": grid.metric, "guessing": grid.baseline, **validation}]
    if tested is not None:
        scores = tested.scores
        for metric, estimate in scores.scores.items():
            rows.append(
                {"part": "test", "metric": metric, "guessing": scores.guessing[metric], **vars(estimate)}
            )
        if findings.decision.costs is not None:
            cost = findings.decision.total_cost(scores.confusion)
            rows.append({"part": "test", "metric": "total_cost", "score": cost})
    return pd.DataFrame(
        rows, columns=["part", "metric", "score", "low", "high", "standard_error", "guessing"]
    )
