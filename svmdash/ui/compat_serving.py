"""The Streamlit internals that make scripts quick to fetch.

tests/ui/test_compat_serving.py holds their contract.
"""

from functools import cache

from starlette.datastructures import MutableHeaders
from starlette.types import Message, Receive, Scope, Send
from streamlit.web.server.starlette.starlette_gzip_middleware import SelectiveGZipMiddleware

_OUR_FILES = "/component/svmdash."
_STREAMLITS_SCRIPTS = ("/static/js/", "/static/css/")
_FOR_A_YEAR = "public, max-age=31536000, immutable"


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
