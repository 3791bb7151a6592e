"""A link and a QR code for the current picture."""

from urllib.parse import urlencode

import segno
import streamlit as st

from svmdash.ui.controls.widgets import say
from svmdash.ui.state.address import MAX_LINK_CHARACTERS, public_root, query_of
from svmdash.ui.state.session import Session
from svmdash.ui.state.settings import UPLOAD


@st.dialog("Share this picture")
def share_dialog(session: Session, page: str) -> None:
    root, reachable = public_root(st.context.url or "", st.get_option("server.address"))
    query, whole = query_of(session)
    query = {name: text for name, text in ({"data": session.source} | query).items() if name != "present"}
    link = f"{root}/{'' if page == 'home' else page}?{urlencode(query)}"
    code = segno.make(link, error="l", micro=False).svg_data_uri(border=3, light="white", omitsize=True)
    st.html(f'<img class="svm-qr" alt="QR code of the link" src="{code}">')
    st.code(link, None, wrap_lines=True)
    if session.source == UPLOAD:
        say(
            "This link holds your settings only. Whoever opens it sees a sample in place of your file.",
            "notice",
        )
    if not whole:
        say("The edited points or typed strings are too long for a link, and are left out.", "notice")
    if not reachable:
        say("Only this computer can open the link. To serve a room, run svmdash --host 0.0.0.0.", "notice")
    say(
        "A link brings back the page, view, sample, settings and hand-edited points, in at most "
        f"{MAX_LINK_CHARACTERS:,} characters. It never holds an upload's rows, column names or labels."
    )
