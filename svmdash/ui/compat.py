"""Every use of a Streamlit or Starlette internal. tests/ui/test_compat.py holds a contract for each.

Two more are in the browser. `state/tab.js` relies on Streamlit writing addresses with `history.pushState`,
and `stage/web/compat.js` reads Streamlit's messages ahead of it.
"""

import threading
from collections import deque
from collections.abc import Callable
from functools import cache, partial
from typing import Any
from weakref import WeakKeyDictionary

from starlette.datastructures import MutableHeaders
from starlette.formparsers import MultiPartParser
from starlette.types import Message, Receive, Scope, Send
from streamlit import config, net_util, runtime
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.NewSession_pb2 import CustomThemeConfig
from streamlit.runtime import SessionClientDisconnectedError, app_session
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import ScriptRunner, ScriptRunnerEvent, get_script_run_ctx
from streamlit.web.server.starlette.starlette_gzip_middleware import SelectiveGZipMiddleware

_OUR_FILES = "/component/svmdash."
_STREAMLITS_SCRIPTS = ("/static/js/", "/static/css/")
_FOR_A_YEAR = "public, max-age=31536000, immutable"
_GATHERING_SECONDS = 0.02
_EVENTS_THAT_CAN_WAIT = (ScriptRunnerEvent.SCRIPT_STARTED, ScriptRunnerEvent.ENQUEUE_FORWARD_MSG)
_USUAL_RECEIVER = AppSession._on_scriptrunner_event
"""A run that is under way when this is replaced refers to it only weakly, and would lose all its elements."""

_gathered: WeakKeyDictionary[AppSession, deque[Callable[[], None]]] = WeakKeyDictionary()
_awaited_runs: WeakKeyDictionary[AppSession, threading.Event] = WeakKeyDictionary()


def connection_id() -> str:
    """Return the name of the Streamlit session that is running this script."""
    context = get_script_run_ctx()
    return context.session_id if context else ""


def is_connected(connection: str) -> bool:
    """Return whether a browser is connected to that Streamlit session now."""
    return runtime.exists() and runtime.get_instance().is_active_session(connection)


def close_if_disconnected(connection: str) -> None:
    """Make Streamlit let go of a session's widgets and downloads, which it would keep for a long time."""
    if not runtime.exists():
        return
    server = runtime.get_instance()

    def close() -> None:
        if not server.is_active_session(connection):
            server.close_session(connection)

    server._get_async_objs().eventloop.call_soon_threadsafe(close)


def came_by_back_or_forward() -> bool:
    """Return whether the browser's Back or Forward button started this run."""
    context = get_script_run_ctx()
    return bool(context and context.is_history_navigation)


def forget_uploaded_file(file_id: str) -> None:
    """Remove Streamlit's own copy of an upload."""
    context = get_script_run_ctx()
    if context and hasattr(context.uploaded_file_mgr, "remove_file"):
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)


def keep_uploads_off_the_disk(largest: int) -> None:
    """Stop Starlette from writing any upload over 1 MB to a temporary file."""
    MultiPartParser.spool_max_size = largest


def rerun_if_idle(connection: str, url_path: str) -> threading.Event:
    """Run a page for a browser that has not asked for it, unless its session is running already.

    Return an event that is set when that run is over, or has been passed over.
    """
    is_over = threading.Event()
    if not runtime.exists():
        is_over.set()
        return is_over
    server = runtime.get_instance()

    def rerun() -> None:
        found = server._session_mgr.get_active_session_info(connection)
        if found is None or found.session._scriptrunner is not None:
            is_over.set()
            return
        last = found.session._client_state
        state = ClientState(
            page_name=url_path, query_string=last.query_string, context_info=last.context_info
        )
        _awaited_runs[found.session] = is_over
        found.session.request_rerun(state)

    server._get_async_objs().eventloop.call_soon_threadsafe(rerun)
    return is_over


def is_unasked_run() -> bool:
    """Return whether `rerun_if_idle` started this run, and not the browser."""
    if not runtime.exists():
        return False
    found = runtime.get_instance()._session_mgr.get_active_session_info(connection_id())
    return found is not None and found.session in _awaited_runs


@cache
def hand_over_elements_together() -> None:
    """Let a run's elements gather for a moment before the server's thread is woken to send them.

    Streamlit wakes it twice for each element, and the two threads then keep taking the GIL from each other.
    """

    def gather(self: AppSession, sender: ScriptRunner, event: ScriptRunnerEvent, **details: Any) -> None:
        events = _gathered.setdefault(self, deque())
        events.append(partial(self._handle_scriptrunner_event_on_event_loop, sender, event, **details))
        if event not in _EVENTS_THAT_CAN_WAIT:
            self._call_soon_on_event_loop(partial(_hand_over, self))
        elif len(events) == 1:
            later = partial(self._event_loop.call_later, _GATHERING_SECONDS, _hand_over, self)
            self._call_soon_on_event_loop(later)  # type: ignore[arg-type]

    # A run that is under way, such as the one that calls this, holds the usual method only weakly.
    gather.__wrapped__ = AppSession._on_scriptrunner_event  # type: ignore[attr-defined]
    AppSession._on_scriptrunner_event = gather  # type: ignore[method-assign, assignment]


def _hand_over(session: AppSession) -> None:
    events = _gathered[session]
    if not events:
        return
    wake_the_sender = session._message_enqueued_callback
    session._message_enqueued_callback = None
    try:
        while events:
            events.popleft()()
    finally:
        session._message_enqueued_callback = wake_the_sender
    _send_queued(session)
    if session._scriptrunner is None and session in _awaited_runs:
        _awaited_runs.pop(session).set()


def _send_queued(session: AppSession) -> None:
    """Streamlit's own sender would visit every session, and go round its event loop for each message."""
    if not runtime.exists():
        return
    server = runtime.get_instance()
    found = server._session_mgr.get_active_session_info(session.id)
    if found is None:
        return
    try:
        for message in session.flush_browser_queue():
            server._send_message(found, message)
    except SessionClientDisconnectedError:
        server.disconnect_session(session.id, client=found.client)
    session.on_flushed_messages_sent()


@cache
def describe_the_theme_once() -> None:
    """Stop Streamlit from going through all its options six times at the start of every run."""
    usual = app_session._populate_theme_msg

    @cache
    def described(section: str) -> bytes:
        theme = CustomThemeConfig()
        usual(theme, section)
        return theme.SerializeToString()

    def populate(msg: CustomThemeConfig, section: str = "theme") -> None:
        if description := described(section):
            msg.MergeFromString(description)

    app_session._populate_theme_msg = populate
    config.on_config_parsed(described.cache_clear, force_connect=True)


def set_server_option(name: str, value: object) -> None:
    """Set an option that `st.set_option` refuses."""
    if config.get_option(name) != value:
        config.set_option(name, value)


def use_own_addresses(network_address: Callable[[], str | None]) -> None:
    """Stop Streamlit from asking outside hosts for this machine's address when it checks an origin."""
    net_util.get_internal_ip = network_address
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]


@cache
def serve_scripts_quickly() -> None:
    """Compress Streamlit's own scripts, and let browsers keep the files of our components.

    Streamlit sends its 2 MB of scripts uncompressed, and a component's files with no lifetime.
    This takes effect on a server that is already running, as under `streamlit run`.
    """
    usual = SelectiveGZipMiddleware.__call__

    async def serve(self: SelectiveGZipMiddleware, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        if any(folder in path for folder in _STREAMLITS_SCRIPTS):
            await self._gzip_app(scope, receive, send)
        elif _OUR_FILES in path:
            await usual(self, scope, receive, _with_long_life(send))
        else:
            await usual(self, scope, receive, send)

    SelectiveGZipMiddleware.__call__ = serve  # type: ignore[method-assign]


def _with_long_life(send: Send) -> Send:
    async def send_with_header(message: Message) -> None:
        if message["type"] == "http.response.start" and message["status"] == 200:
            MutableHeaders(scope=message)["Cache-Control"] = _FOR_A_YEAR
        await send(message)

    return send_with_header
