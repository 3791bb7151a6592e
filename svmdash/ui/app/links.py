"""Links that other people can open, shown as text to copy and as QR codes."""

import html
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from urllib.parse import urlencode

import segno
from streamlit.components.v2 import component

from svmdash.ui.app.pages import url_path_of
from svmdash.ui.app.public_address import public_root
from svmdash.ui.controls.widgets import say
from svmdash.ui.translating import shown, st
from svmdash.wording import tr

_COPY_SCRIPT = Path(__file__).with_name("copy.js").read_text("utf-8")


def _root() -> tuple[str, bool]:
    return public_root(st.context.url or "", st.get_option("server.address"))


def link_to(page: str, query: Mapping[str, str]) -> str:
    root, _ = _root()
    return f"{root}/{url_path_of(page)}?{urlencode(query)}"


def warn_if_private() -> None:
    _, is_reachable = _root()
    if not is_reachable:
        say(
            tr("Only this computer can open the link. To serve a room, run svmdash --host 0.0.0.0."), "notice"
        )


def show_link(text: str, key: str) -> None:
    """Show text with a button that copies it. Streamlit hides its own along with its table downloads."""
    data = {"text": text, "copy": tr("Copy"), "copied": tr("Copied")}
    component("svmdash_copy", js=_COPY_SCRIPT, isolate_styles=False)(key=f"copy-{key}", data=shown(data))


def show_qr_code(link: str) -> None:
    about = html.escape(shown(tr("QR code of the link")))
    st.html(f'<img class="svm-qr" alt="{about}" src="{_qr_code(link)}">')


@lru_cache(maxsize=32)
def _qr_code(link: str) -> str:
    return segno.make(link, error="l", micro=False).svg_data_uri(border=3, light="white", omitsize=True)
