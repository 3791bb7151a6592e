"""Streamlit, with the messages that it is given shown in the visitor's language.

Modules that draw import `st` from here. Results and constants hold English messages until that last moment,
so visitors can share them and never see each other's words.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import streamlit

from svmdash.languages import ENGLISH, in_language
from svmdash.wording import Message

_LANGUAGE = "language"
_ELEMENTS = {
    *("button", "caption", "checkbox", "dialog", "download_button", "expander", "file_uploader", "markdown"),
    *("number_input", "Page", "page_link", "popover", "select_slider", "selectbox", "set_page_config"),
    *("slider", "subheader", "text", "text_area", "text_input", "title", "toggle", "form_submit_button"),
    *("multiselect", "radio"),
}


def current_language() -> str:
    return str(streamlit.session_state.get(_LANGUAGE, ENGLISH))


def set_language(language: str) -> None:
    streamlit.session_state[_LANGUAGE] = language


def shown(value: Any) -> Any:
    """Return a message, or a collection of them, in the language of the visitor whose script is running."""
    return in_language(value, current_language())


def _translating(element: Callable[..., Any]) -> Callable[..., Any]:
    def text(argument: Any) -> Any:
        return shown(argument) if isinstance(argument, Message) else argument

    def draw(*args: Any, **kwargs: Any) -> Any:
        # Keys and values are not for reading, and must stay the same in every language.
        options = {name: each if name in ("key", "value") else text(each) for name, each in kwargs.items()}
        return element(*map(text, args), **options)

    return draw


class _TranslatingStreamlit:
    def __getattr__(self, name: str) -> Any:
        found = getattr(streamlit, name)
        return _translating(found) if name in _ELEMENTS else found


if TYPE_CHECKING:
    st = streamlit
else:
    st = _TranslatingStreamlit()
