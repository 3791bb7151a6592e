"""Text for people: whole sentences with named values, which can be translated where they are shown."""

from collections.abc import Iterable, Mapping, Sequence
from gettext import NullTranslations
from typing import Any, Self

LONGEST_QUOTATION = 40
LONGEST_LISTING = 6
BOLD = "\x02"
"""This stands for a template's `**`, so that asterisks in users' text are never read as markup."""

_ENGLISH = NullTranslations()


class Message(str):
    """A message is English text that remembers its template and values.

    Results that hold messages can be shared between visitors, as each translates them only to show them.
    Adding or formatting a message gives plain text, so combine messages with `tr` or `joined`.
    """

    template: str
    plural: str | None
    values: Mapping[str, Any]

    def __new__(cls, template: str, plural: str | None, values: Mapping[str, Any]) -> Self:
        message = super().__new__(cls, _render(template, plural, values, _ENGLISH))
        message.template = template
        message.plural = plural
        message.values = values
        return message

    def __str__(self) -> str:
        return self  # So that `str(error)` can still be translated.

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str.__str__(self),)  # A saved model must open without svmdash.


def tr(template: str, /, **values: Any) -> Message:
    """Return a message. The template is a literal for `str.format`, and `**` marks bold text."""
    return Message(template, None, values)


def trn(singular: str, plural: str, count: int, /, **values: Any) -> Message:
    """Return a message whose form depends on a number, which the templates call `count`."""
    return Message(singular, plural, {"count": int(count), **values})


def translated(text: Any, translations: NullTranslations) -> Any:
    """Return a message in the language of `translations`. Anything else is returned as it is."""
    if isinstance(text, Message):
        return _render(text.template, text.plural, text.values, translations)
    return text


def _render(
    template: str, plural: str | None, values: Mapping[str, Any], translations: NullTranslations
) -> str:
    if plural is None:
        form = translations.gettext(template)
    else:
        form = translations.ngettext(template, plural, values["count"])
    shown = {name: translated(value, translations) for name, value in values.items()}
    return form.replace("**", BOLD).format(**shown)


def joined(sentences: Iterable[str]) -> str:
    """Return whole sentences as one paragraph. Empty ones are left out."""
    paragraph = ""
    for sentence in filter(None, sentences):
        paragraph = tr("{sentence} {next}", sentence=paragraph, next=sentence) if paragraph else sentence
    return paragraph


def comma_separated(items: Sequence[object]) -> str:
    text = str(items[0]) if len(items) else ""
    for item in items[1:]:
        text = tr("{item}, {next}", item=text, next=item)
    return text


def quoted(value: object) -> str:
    """Return a user's text in quotation marks, on one line and shortened."""
    if isinstance(value, Message):
        return tr("“{name}”", name=value)
    text = " ".join(str(value).split())
    if len(text) > LONGEST_QUOTATION:
        text = text[:LONGEST_QUOTATION] + "…"
    return f"“{text}”"


def listed(values: Sequence[object]) -> str:
    """Return the first few values in quotation marks, and a count of the rest."""
    shown = comma_separated([quoted(value) for value in values[:LONGEST_LISTING]])
    hidden = len(values) - LONGEST_LISTING
    if hidden > 0:
        return tr("{items} and {count:,} more", items=shown, count=hidden)
    return shown
