"""One model that a visitor has tried on a table."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from svmdash.ui.state.uploads import Upload


@dataclass(eq=False)
class Run:
    number: int
    search: Hashable
    """Runs with the same search differ only in their cell."""
    model: str
    cell: str
    label: str
    rows: int
    columns: int
    has_class_weights: bool
    scores: dict[str, tuple[float, float]]
    """These are the validation score and its standard error, by metric."""
    is_kept: bool
    """A cell that was only passed on the way to another is not kept."""
    settings: dict[str, Any]
    upload: Upload | None
    validation_file: str | None
    """This is the file's digest. A run does not keep a file that the visitor has removed."""
