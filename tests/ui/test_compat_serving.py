"""What ui/compat.py expects of Streamlit."""

import asyncio

import pytest
from starlette.datastructures import Headers
from starlette.responses import Response
from streamlit.web.server.starlette.starlette_app import create_streamlit_middleware
from streamlit.web.server.starlette.starlette_gzip_middleware import SelectiveGZipMiddleware

from svmdash.ui.compat import serve_scripts_quickly


def headers_of(path, status=200):
    app = SelectiveGZipMiddleware(Response("script " * 1000, status, {"Cache-Control": "public"}))
    serve_scripts_quickly()  # As on a server that is already running.
    sent = []

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "path": path, "headers": [(b"accept-encoding", b"gzip")]}
    asyncio.run(app(scope, None, send))
    return Headers(raw=sent[0]["headers"])


def test_every_request_passes_through_the_middleware():
    assert SelectiveGZipMiddleware in [each.cls for each in create_streamlit_middleware()]


@pytest.mark.parametrize("path", ["/static/js/index.js", "/base/component/svmdash.web_1/stage.js"])
def test_scripts_are_compressed(path):
    assert headers_of(path)["Content-Encoding"] == "gzip"


def test_only_our_own_files_are_kept_and_never_an_error():
    assert "immutable" in headers_of("/component/svmdash.web_1/stage.js")["Cache-Control"]
    assert headers_of("/component/svmdash.web_1/stage.js", status=404)["Cache-Control"] == "public"
    assert headers_of("/media/model.zip")["Cache-Control"] == "public"
