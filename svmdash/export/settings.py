"""The settings file: versioned JSON that every later release must still open."""

import json
from dataclasses import asdict, dataclass, field
from importlib.metadata import version
from typing import Any

from svmdash.errors import InputError

FORMAT, VERSION = "svmdash-settings", 1
_MAX_BYTES = 5_000_000
_NUMBER, _TEXT, _NONE = (int, float), (str,), (type(None),)
_FIELDS: dict[str, dict[str, tuple[type, ...]]] = {
    "model": {
        **dict.fromkeys(("kernel", "scaling", "text"), _TEXT),
        **dict.fromkeys(("C", "sigma", "degree", "k"), _NUMBER),
        "class_weight": _TEXT + _NONE,
    },
    "tuning": {"metric": _TEXT, "folds": (int,), "size": (int,), "C_range": (list,), "sigma_range": (list,)},
    "table": {
        **dict.fromkeys(("label", "group"), _TEXT),
        **{"kinds": (dict,), "drop": (list,), "threshold": _NUMBER, "dayfirst": (bool,)},
    },
}


@dataclass(frozen=True)
class SavedSettings:
    model: dict[str, Any]
    """Keywords of `fit`."""
    tuning: dict[str, Any] = field(default_factory=dict)
    table: dict[str, Any] = field(default_factory=dict)
    """Keywords of `load`."""


def write_settings(settings: SavedSettings) -> bytes:
    made_with = {name: version(name) for name in ("scikit-learn", "pandas", "skops")}
    document = {"format": FORMAT, "version": VERSION, **asdict(settings), "made_with": made_with}
    return json.dumps(document, indent=2, ensure_ascii=False).encode()


def read_settings(content: bytes) -> SavedSettings:
    remedy = "Choose the settings.json from an svmdash zip."
    try:
        document = json.loads(content[:_MAX_BYTES])
    except (ValueError, RecursionError) as error:
        raise InputError(f"The file is not JSON. {remedy}") from error
    if not isinstance(document, dict) or document.get("format") != FORMAT or "model" not in document:
        raise InputError(f"The file is not an svmdash settings file. {remedy}")
    if document.get("version") != VERSION:
        raise InputError("The settings are in a format version that this release lacks. Update svmdash.")
    sections = {name: document.get(name, {}) for name in _FIELDS}
    for name, section in sections.items():
        if not isinstance(section, dict):
            raise InputError(f"The settings' “{name}” is damaged. {remedy}")
        for key, value in section.items():
            if type(value) not in _FIELDS[name].get(key, ()):
                raise InputError(f"The settings' “{name}” has an unknown or damaged “{key}”. {remedy}")
    return SavedSettings(**sections)
