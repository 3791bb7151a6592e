"""Streamlit widgets that show a value kept elsewhere, and text that stays text."""

import html
import mimetypes
import re
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, Literal

import pandas as pd
from streamlit.typing import UploadedFile

from svmdash.io.limits import MEGABYTE
from svmdash.io.parse.names import unique_names
from svmdash.ui import compat
from svmdash.ui.state.files import largest_file
from svmdash.ui.translating import shown, st
from svmdash.wording import BOLD

_MAX_SHOWN_COLUMNS = 60

Tone = Literal["note", "lead", "notice", "problem"]


def start_page() -> None:
    """Make each bound widget take its value afresh, as the browser forgets them when the page changes."""
    st.session_state.shown_values = {}


def bound(
    widget: Callable[..., Any], label: str, value: Any, on: Callable[[Any], object], /, **options: Any
) -> None:
    """Draw a widget that shows `value`, and hands any change to `on`."""
    widget(label, **binding(options.pop("key", f"bound-{label}"), value, on), **options)


def binding(name: str, value: Any, on: Callable[[Any], object]) -> dict[str, Any]:
    """Return the keywords with which a widget shows `value`, and hands any change to `on`."""
    last_values = st.session_state.setdefault("last_values", {})
    replacements = st.session_state.setdefault("replacements", Counter())
    # A message that is under way still reports the old value, and that would pass for the visitor's choice.
    # So a value that was changed from elsewhere gets a new widget.
    if last_values.get(name, value) != value:
        replacements[name] += 1
    last_values[name] = value
    number = replacements[name]
    key = f"{name}-{number}"
    drawn = st.session_state.setdefault("shown_values", {})
    # The stage reruns many times a second. Setting it each time would undo what is being typed.
    if key not in st.session_state or key not in drawn or drawn[key] != value:
        st.session_state[key] = value
        drawn[key] = value

    def changed() -> None:
        if replacements[name] != number:
            return  # Streamlit also calls back for a widget that has gone.
        drawn.pop(key, None)
        last_values.pop(name, None)
        on(st.session_state[key])

    return {"key": key, "on_change": changed}


def menu(
    label: str, names: Mapping[Any, object], value: Any, on: Callable[[Any], object], **options: Any
) -> None:
    """Draw a select box. Its options are shown literally, so they may be users' text."""
    # The browser reports a choice by its text, so no two may be alike, and other texts need another widget.
    texts = dict(zip(names, unique_names(map(str, shown(list(names.values())))), strict=True))
    key = f"menu-{options.pop('key', label)}-{hash(tuple(texts.items()))}"

    def chosen(option: Any) -> None:
        if option in names and option != value:
            on(option)

    selected = value if value in names else None
    bound(
        st.selectbox, label, selected, chosen, key=key, options=list(names), format_func=texts.get, **options
    )


def literal_label(text: str) -> str:
    """Return a user's text as a widget's label. Only a code span stops Streamlit reading it as Markdown."""
    text = " ".join(text.split())
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}"


def uploader(label: str, key: str, receive: Callable[[str, bytes], None], **options: Any) -> None:
    """Draw an uploader that hands each file over once and empties itself, so that no second copy is kept."""
    counts = st.session_state.setdefault("files_handed_over", Counter())
    widget = f"{key}-{counts[key]}"

    def hand_over() -> None:
        # Any further use of st.session_state could end this run for a newer one, half way through.
        file = st.session_state[widget]
        if isinstance(file, UploadedFile):
            receive(file.name, file.getvalue())
            compat.forget_uploaded_file(file.file_id)
            counts[key] += 1

    options.setdefault("max_upload_size", largest_file() // MEGABYTE)
    st.file_uploader(label, key=widget, on_change=hand_over, **options)


def say(text: str, tone: Tone = "note") -> None:
    """Show a paragraph. Streamlit's own alerts would read users' text as Markdown."""
    st.html(paragraph(text, tone))


def paragraph(text: str, tone: Tone) -> str:
    role = ' role="alert"' if tone == "problem" else ""
    return f'<p class="svm-{tone}"{role}>{html.escape(shown(text).replace(BOLD, ""))}</p>'


def download(label: str, name: str, content: Callable[[], bytes] | bytes, **options: Any) -> None:
    mime = "text/csv" if name.endswith(".csv") else mimetypes.guess_type(name)[0]
    st.download_button(label, content, name, mime, on_click="ignore", icon=":material/download:", **options)


def show_table(frame: pd.DataFrame, rows: int = 100) -> None:
    """Show the top of a table. pandas makes messages plain text, so pass them through `shown` first."""
    top = frame.iloc[:rows, :_MAX_SHOWN_COLUMNS]
    st.dataframe(top.set_axis(unique_names(map(str, top.columns)), axis=1), hide_index=True, placeholder="")
