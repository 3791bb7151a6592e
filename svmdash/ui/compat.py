"""Every use of a Streamlit or Starlette internal. tests/ui/test_compat.py holds a contract for each.

One more is in the browser: `state/tab.js` relies on Streamlit writing addresses with `history.pushState`.
"""

from starlette.formparsers import MultiPartParser
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx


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
