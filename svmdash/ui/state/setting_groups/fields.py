"""How a setting is declared."""

from dataclasses import field
from enum import Enum, auto
from typing import Any

from svmdash.io.limits import MAX_COLUMNS
from svmdash.tuning.spec import LARGEST_SETTING, SMALLEST_SETTING
from svmdash.ui.state.codecs import Codec, number, whole
from svmdash.wording import tr

Place = tuple[float, float]
POSITIVE = number(SMALLEST_SETTING, LARGEST_SETTING, tr("a number greater than 0, such as 1"))
COLUMN = whole(0, MAX_COLUMNS)


class Scope(Enum):
    """What a setting is about, which decides where it follows the visitor."""

    VISIT = auto()
    """It follows the visitor to every table."""
    DATA = auto()
    SAMPLE = auto()
    """It decides which rows a generated sample has."""
    SEARCH = auto()
    """It says how to tune. It stays with its table, unless a link gave it."""
    MODEL = auto()
    """It is part of the model that the visitor picked, and stays with its table."""
    ROWS = auto()
    """It points at rows or columns, so it goes when they change. It is never in an upload's link."""


def setting(scope: Scope, codec: Codec, default: Any = None) -> Any:
    return field(default=default, metadata={"codec": codec, "scope": scope})
