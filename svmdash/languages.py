"""The languages that the app speaks. Each has a gettext catalogue in locales/, which is read as it stands."""

import io
from collections.abc import Mapping
from dataclasses import is_dataclass
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import Any

from svmdash.wording import Message, translated

ENGLISH = "en"
LOCALES = Path(__file__).with_name("locales")


def catalogue_of(language: str) -> Path:
    return LOCALES / language / "LC_MESSAGES" / "svmdash.po"


LANGUAGES = [ENGLISH, *sorted(each.name for each in LOCALES.iterdir() if catalogue_of(each.name).is_file())]


@cache
def name_of(language: str) -> str:
    """Return a language's name in that language."""
    from babel import Locale

    return str(Locale.parse(language).get_display_name())


def language_for(locale: str | None) -> str:
    """Return our closest language to a browser's, such as "zh" for "zh-CN"."""
    exact = (locale or "").replace("-", "_")
    return next((each for each in (exact, exact.partition("_")[0]) if each in LANGUAGES), ENGLISH)


@cache
def translations_for(language: str) -> NullTranslations:
    """Return a catalogue, compiled in memory so that no install has a step for it."""
    if language == ENGLISH:
        return NullTranslations()
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with catalogue_of(language).open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source), use_fuzzy=False)
    compiled.seek(0)
    return GNUTranslations(compiled)


def in_language(value: Any, language: str) -> Any:
    """Return a value with every message in it translated. Users' text is no message, and stays as it is.

    Lists, tuples and the values of mappings are searched. A dataclass becomes a dict of its fields.
    """
    if language == ENGLISH:
        return value
    translations = translations_for(language)

    def convert(part: Any) -> Any:
        if isinstance(part, Message):
            return translated(part, translations)
        if isinstance(part, list):
            return [convert(each) for each in part]
        if isinstance(part, tuple):
            return tuple(convert(each) for each in part)
        if isinstance(part, Mapping):
            return {key: convert(each) for key, each in part.items()}
        if is_dataclass(part):
            return convert(vars(part))
        return part

    return convert(value)
