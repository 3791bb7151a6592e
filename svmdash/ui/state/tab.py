"""Finding the session that belongs to a browser tab, across reloads and dropped connections."""

from pathlib import Path

import streamlit as st
from streamlit.components.v2 import component

from svmdash.ui import compat
from svmdash.ui.state.files import registry
from svmdash.ui.state.session import Session, badge_in

_SCRIPT = Path(__file__).with_name("tab.js").read_text("utf-8")
_LONGEST_VOTER = 64


class _Connection:
    """One Streamlit session. It starts with a new Session, until the tab shows the token of an older one."""

    def __init__(self) -> None:
        self.id = compat.connection_id()
        self.session = Session(self.id)
        self.is_settled = False
        self.is_watched = False
        """Whether Streamlit will call `drop` when the websocket closes."""

    def drop(self) -> None:
        self.is_watched = False
        if self.session.connection == self.id:
            self.session.leave()

    def resume(self, token: str) -> None:
        self.is_settled = True
        earlier = registry.find(token)
        badge = badge_in(token)
        if earlier is self.session or badge is None:
            return
        registry.remove(self.session.token)
        if not isinstance(earlier, Session):
            self.session = Session(self.id, badge)
            return
        if earlier.is_connected:
            self.session = earlier.copy(self.id)
            return
        compat.close_if_disconnected(earlier.connection)
        earlier.connection = self.id
        self.session = earlier


@st.cache_resource(scope="session", on_release=_Connection.drop, show_spinner=False)
def _dropped_on_disconnect(_connection: _Connection) -> _Connection:
    """Streamlit releases this as soon as the websocket closes, long before it drops the session's state."""
    return _connection


def _connection() -> _Connection:
    if "connection" not in st.session_state:
        st.session_state.connection = _Connection()
    connection: _Connection = st.session_state.connection
    if registry.find(connection.session.token) is None:
        expired = connection.session  # It was away for too long.
        connection.session = Session(connection.id, expired.badge)
        connection.session.voter = expired.voter
    if not connection.is_watched:
        connection.is_watched = True
        _dropped_on_disconnect(connection)
    return connection


def current_session() -> Session:
    return _connection().session


def exchange_tokens(needs_answer: bool) -> tuple[bool, bool]:
    """Offer the tab a token, and take over the earlier session whose token it may hold.

    Returns whether the tab answered just now, and whether the page must wait for it to answer.
    """
    connection = _connection()
    if connection.is_settled and compat.is_unasked_run():
        st.empty()  # The tab has its token, and a whole room is waiting. This keeps the component's place.
        return False, False
    answer = (st.session_state.get("tab") or {}).get("answer") or {}
    has_answered = not connection.is_settled and answer.get("offered") == connection.session.token
    if has_answered:
        connection.resume(str(answer.get("held")))
        if voter := answer.get("voter"):
            connection.session.voter = str(voter)[:_LONGEST_VOTER]
    waiting = needs_answer and not connection.is_settled
    data = {"token": connection.session.token, "settled": connection.is_settled, "waiting": waiting}
    component("svmdash_tab", js=_SCRIPT)(key="tab", data=data, on_answer_change=lambda: None)
    return has_answered, waiting
