"""The paragraphs under a chart that explain it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Explanation:
    """web/words.js draws this."""

    paragraphs: tuple[str, ...]
