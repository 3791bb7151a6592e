"""Streamlit widgets that show a value kept elsewhere, and text that stays text."""

import html
from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd
import streamlit as st

from svmdash.io.parse.names import unique_names

_MAX_SHOWN_COLUMNS = 60


def bound(
    widget: Callable[..., Any], label: str, value: Any, on: Callable[[Any], object], **options: Any
) -> None:
    key = options.pop("key", f"bound-{label}")
    shown = st.session_state.setdefault("shown_values", {})
    # Setting it on every run would snatch the widget from a hand that is still moving it.
    if key not in st.session_state or key not in shown or shown[key] != value:
        st.session_state[key] = shown[key] = value

    def changed() -> None:
        shown.pop(key, None)
        on(st.session_state[key])

    widget(label, key=key, on_change=changed, **options)


def menu(
    label: str, names: Mapping[Any, object], value: Any, on: Callable[[Any], object], **options: Any
) -> None:
    """Options are shown literally, so they may be users' text."""
    texts = [str(name) for name in names.values()]

    def chosen(option: Any) -> None:
        if option in names and option != value:
            on(option)

    # The browser reports a choice by its text, so other texts need another widget.
    options |= {"key": f"menu-{label}-{hash(tuple(texts))}", "options": list(names)}
    bound(
        st.selectbox,
        label,
        value if value in names else None,
        chosen,
        format_func=lambda each: str(names[each]),
        **options,
    )


def say(text: str, tone: str = "note") -> None:
    """Streamlit's own alerts would read users' text as Markdown. Tones: note, notice, problem."""
    role = ' role="alert"' if tone == "problem" else ""
    st.html(f'<p class="svm-{tone}"{role}>{html.escape(text)}</p>')


def download(label: str, name: str, content: Callable[[], bytes] | bytes, **options: Any) -> None:
    mime = "application/zip" if name.endswith(".zip") else "text/csv"
    st.download_button(label, content, name, mime, on_click="ignore", icon=":material/download:", **options)


def show_table(frame: pd.DataFrame, rows: int = 100) -> None:
    shown = frame.iloc[:rows, :_MAX_SHOWN_COLUMNS]
    st.dataframe(
        shown.set_axis(unique_names(map(str, shown.columns)), axis=1), hide_index=True, placeholder=""
    )
