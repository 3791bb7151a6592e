"""A column's rule, applied to the cells of another file."""

import math
import statistics
from collections.abc import Callable, Sequence
from typing import Any

from svmdash.data.schema import Rule
from svmdash.io.grammar.dates import read_date, shown_dayfirst
from svmdash.io.grammar.quantities import is_ambiguous, parse_quantity, read_number, shown_decimal
from svmdash.io.grammar.words import word_reader

CELLS_AS_EVIDENCE = 2000


def adapted(rule: Rule, texts: Sequence[str]) -> Rule:
    """Return the rule for new cells. What they show comes first, and training settles the rest.

    `texts` are the first `CELLS_AS_EVIDENCE` distinct cells.
    """
    if rule["kind"] == "date":
        dayfirst = shown_dayfirst(texts)
        return rule if dayfirst is None else {**rule, "dayfirst": dayfirst}
    if rule["kind"] == "number":
        return {**rule, "decimal": shown_decimal(texts) or likely_decimal(rule, texts)}
    return rule


def likely_decimal(rule: Rule, texts: Sequence[str]) -> str:
    """Return training's decimal mark, unless cells such as 1,234 have a mark that training never showed."""
    decimal = rule.get("decimal", ".")
    doubtful = [text for text in texts if is_ambiguous(text)]
    if not doubtful or "largest" not in rule:
        return decimal
    mark, other = (",", ".") if "," in doubtful[0] else (".", ",")
    if mark in (rule.get("marks") or decimal):
        return decimal
    sizes = [abs(found.value) for text in doubtful if (found := parse_quantity(text, other))]
    is_too_large = bool(sizes) and statistics.median(sizes) > 10 * rule["largest"]
    return mark if is_too_large else other


def cell_reader(rule: Rule) -> Callable[[str], Any]:
    """Return the function from a tidy cell to its value. Missing is NaN in numbers, and None in words."""
    if rule["kind"] not in ("number", "date"):
        return word_reader(rule)

    def read(text: str) -> float:
        value = read_date(text, rule) if rule["kind"] == "date" else math.nan
        if math.isnan(value):
            value = read_number(text, rule)  # A cleaned table holds its dates as numbers of days.
        return math.nan if math.isinf(value) or value in rule.get("missing", ()) else value

    return read
