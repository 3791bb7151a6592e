"""Every use of a Streamlit or Starlette internal. tests/ui/test_compat.py holds a contract for each.

One more is in the browser: `state/tab.js` relies on Streamlit writing addresses with `history.pushState`.
"""

from collections.abc import Callable
from functools import cache

from starlette.datastructures import MutableHeaders
from starlette.formparsers import MultiPartParser
from starlette.types import Message, Receive, Scope, Send
from streamlit import config, net_util, runtime
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.web.server.starlette.starlette_gzip_middleware import SelectiveGZipMiddleware

_OUR_FILES = "/component/svmdash."
_STREAMLITS_SCRIPTS = ("/static/js/", "/static/css/")
_FOR_A_YEAR = "public, max-age=31536000, immutable"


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


def rerun_if_idle(connection: str, url_path: str) -> None:
    """Run a page for a browser that has not asked for it, unless its session is running already."""
    if not runtime.exists():
        return
    server = runtime.get_instance()

    def rerun() -> None:
        found = server._session_mgr.get_active_session_info(connection)
        if found is None or found.session._scriptrunner is not None:
            return
        last = found.session._client_state
        state = ClientState(
            page_name=url_path, query_string=last.query_string, context_info=last.context_info
        )
        found.session.request_rerun(state)

    server._get_async_objs().eventloop.call_soon_threadsafe(rerun)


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
