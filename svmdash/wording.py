"""Phrases that notes and messages share."""

from collections.abc import Sequence

LONGEST_QUOTATION = 40
LONGEST_LISTING = 6


def counted(count: int, noun: str) -> str:
    plural = "es" if noun.endswith("s") else "s"
    return f"{count:,} {noun}{'' if count == 1 else plural}"


def quoted(value: object) -> str:
    text = " ".join(str(value).split())
    return f"“{text[:LONGEST_QUOTATION]}{'…' if len(text) > LONGEST_QUOTATION else ''}”"


def listed(values: Sequence[object]) -> str:
    shown = ", ".join(quoted(value) for value in values[:LONGEST_LISTING])
    hidden = len(values) - LONGEST_LISTING
    return f"{shown} and {hidden:,} more" if hidden > 0 else shown
