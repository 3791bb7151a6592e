"""A link and a QR code for the current picture."""

from dataclasses import replace
from urllib.parse import urlencode

import segno
import streamlit as st

from svmdash.ui.app.public_address import public_root
from svmdash.ui.controls.widgets import say
from svmdash.ui.state.address import MAX_LINK_CHARACTERS, query_of
from svmdash.ui.state.session import Session
from svmdash.ui.state.settings import to_query
from svmdash.wording import tr


@st.dialog(tr("Share this picture"))
def share_dialog(session: Session, page: str) -> None:
    root, reachable = public_root(st.context.url or "", st.get_option("server.address"))
    settings = replace(session.settings, data=session.workspace.source, present=False)
    query = query_of(settings)
    link = f"{root}/{'' if page == 'home' else page}?{urlencode(query)}"
    code = segno.make(link, error="l", micro=False).svg_data_uri(border=3, light="white", omitsize=True)
    st.html(f'<img class="svm-qr" alt="QR code of the link" src="{code}">')
    st.code(link, None, wrap_lines=True)
    if session.workspace.upload:
        say(
            tr("This link holds your settings only. Whoever opens it sees a sample in place of your file."),
            "notice",
        )
    if query != to_query(settings):
        say(tr("The edited points or typed strings are too long for a link, and are left out."), "notice")
    if not reachable:
        say(
            tr("Only this computer can open the link. To serve a room, run svmdash --host 0.0.0.0."), "notice"
        )
    say(
        tr(
            "A link brings back the page, view, sample, settings and hand-edited points, in at most "
            "{count:,} characters. It never holds an upload's rows, column names or labels.",
            count=MAX_LINK_CHARACTERS,
        )
    )
