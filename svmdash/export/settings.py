"""The settings file: versioned JSON that every later release must still open."""

import io
import json
import zipfile
import zlib
from dataclasses import asdict, dataclass, field
from importlib.metadata import version
from typing import Any

from svmdash.errors import InputError
from svmdash.wording import quoted, tr

FORMAT = "svmdash-settings"
VERSION = 2
FILE_NAME = "settings.json"
_MAX_BYTES = 5_000_000
_NUMBER = (int, float)
_FIELDS: dict[str, dict[str, tuple[type, ...]]] = {
    "model": {
        **dict.fromkeys(("kernel", "scaling", "text"), (str,)),
        **dict.fromkeys(("C", "sigma", "degree", "k"), _NUMBER),
        "class_weight": (str, dict, type(None)),
        "costs": (dict, type(None)),
        "probability": (bool,),
    },
    "tuning": {
        **dict.fromkeys(("folds", "size", "seed", "positive"), (int,)),
        **dict.fromkeys(("C_range", "sigma_range", "C_values", "sigma_values", "costs"), (list,)),
        "threshold": _NUMBER,
        "guide": (bool,),
        "metric": (str,),
        "test_size": _NUMBER,
    },
    "reading": {
        **dict.fromkeys(("encoding", "separator", "decimal", "sheet"), (str,)),
        **dict.fromkeys(("header", "transpose"), (bool,)),
        "skip": (int,),
    },
    "table": {
        **dict.fromkeys(("group", "time"), (str, bool)),
        **dict.fromkeys(("kinds", "missing"), (dict,)),
        **dict.fromkeys(("dayfirst", "merge_spellings"), (bool,)),
        "label": (str,),
        "drop": (list,),
        "threshold": _NUMBER,
        "last_year": (int,),
    },
    "source": {"name": (str,), "columns": (list,), "rows": (int,), "digest": (str,)},
}
READING_KEYWORDS = frozenset(_FIELDS["reading"])
_BY_CLASS = ("class_weight", "costs")


@dataclass(frozen=True)
class SavedSettings:
    model: dict[str, Any]
    """These are keywords of `fit`."""
    tuning: dict[str, Any] = field(default_factory=dict)
    table: dict[str, Any] = field(default_factory=dict)
    """These are the keywords of `load` that `build_dataset` takes."""
    reading: dict[str, Any] = field(default_factory=dict)
    """These are the keywords of `load` that `read_table` takes."""
    source: dict[str, Any] = field(default_factory=dict)
    """This tells the table that the settings were made for from any other. It holds none of its rows."""


def write_settings(settings: SavedSettings) -> bytes:
    sections = asdict(settings)
    for name in _BY_CLASS:
        if isinstance(sections["model"].get(name), dict):
            # JSON's keys are text, but a class may be a number or a bool.
            by_class = sections["model"][name]
            sections["model"][name] = {"classes": list(by_class), "values": list(by_class.values())}
    made_with = {name: version(name) for name in ("scikit-learn", "pandas", "skops")}
    document = {"format": FORMAT, "version": VERSION, **sections, "made_with": made_with}
    return json.dumps(document, indent=2, ensure_ascii=False, default=lambda value: value.item()).encode()


def read_settings(content: bytes) -> SavedSettings:
    """Read settings.json of any version, or the zip that holds it."""
    try:
        document = json.loads(_unzipped(content) if content.startswith(b"PK") else content[:_MAX_BYTES])
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise _refusal(tr("The file is not JSON.")) from error
    if not isinstance(document, dict) or document.get("format") != FORMAT or "model" not in document:
        raise _refusal(tr("The file is not an svmdash settings file."))
    if document.get("version") == 1:
        document = _from_version_1(document)
    if document.get("version") != VERSION:
        raise InputError(tr("The settings are in a format version that this release lacks. Update svmdash."))
    sections = {name: _checked(name, document.get(name, {})) for name in _FIELDS}
    for name in _BY_CLASS:
        if isinstance(by_class := sections["model"].get(name), dict):
            try:
                sections["model"][name] = dict(zip(by_class["classes"], by_class["values"], strict=True))
            except (KeyError, TypeError, ValueError) as error:
                raise _damaged("model", name) from error
    return SavedSettings(**sections)


def holds_settings(content: bytes) -> bool:
    """Return whether this is a zip with settings.json in it."""
    try:
        return content.startswith(b"PK") and FORMAT.encode() in _unzipped(content)
    except InputError:
        return False


def _from_version_1(document: dict[str, Any]) -> dict[str, Any]:
    """Return version 2. The first said nothing of the file, so its reading is guessed and any table fits."""
    return {**document, "version": 2, "reading": {}, "source": {}}


def _unzipped(content: bytes) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            # Unpacking a zip and packing it again often puts its files in a folder.
            names = [name for name in archive.namelist() if name.rpartition("/")[2] == FILE_NAME]
            with archive.open(names[0]) as file:
                return file.read(_MAX_BYTES)
    except (zipfile.BadZipFile, zlib.error, IndexError, OSError, EOFError, RuntimeError, ValueError) as error:
        raise _refusal(tr("The zip is damaged, or holds no settings.json.")) from error


def _checked(name: str, section: Any) -> dict[str, Any]:
    if not isinstance(section, dict):
        raise _refusal(tr("The settings' {section} is damaged.", section=quoted(name)))
    for key, value in section.items():
        if type(value) not in _FIELDS[name].get(key, ()):
            raise _damaged(name, key)
    return section


def _damaged(section: str, key: str) -> InputError:
    return _refusal(
        tr(
            "The settings' {section} has an unknown or damaged {key}.",
            section=quoted(section),
            key=quoted(key),
        )
    )


def _refusal(problem: str) -> InputError:
    return InputError(tr("{problem} Choose an svmdash zip, or the settings.json in it.", problem=problem))
