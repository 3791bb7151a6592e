"""The parts of the explanation under a chart. web/words.js reads these fields by name."""

from dataclasses import dataclass, field

from svmdash.ui.stage.formula import Formula


@dataclass(frozen=True, kw_only=True)
class Prose:
    """These are the words of one view. They are the same whatever the data and the settings."""

    first: str
    """This says what to try first, in a sentence or two."""
    looking: tuple[str, ...]
    """These paragraphs say what the charts show."""
    takeaway: tuple[str, ...]


@dataclass(frozen=True)
class Term:
    """This is one entry of the glossary."""

    name: str
    definition: str
    symbols: tuple[str, ...] = ()
    forms: tuple[str, ...] = ()
    """These other spellings open the entry too. A plural in -s need not be listed."""
    english: str = field(init=False)
    """This is the name as plain text, which is never translated."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "english", str.__str__(self.name))


@dataclass(frozen=True, kw_only=True)
class Explanation:
    prose: Prose
    formulas: tuple[Formula, ...]
    terms: tuple[Term, ...]
    """These are the glossary's entries that the scene uses."""
    headings: dict[str, str]
