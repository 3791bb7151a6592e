"""A contract for each function of ui/compat.py, against the Streamlit that is installed."""

import asyncio
import inspect
import io
import json
import queue
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import pytest
import streamlit as st
from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser
from streamlit import config, net_util
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.runtime import Runtime, RuntimeConfig, app_session
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.uploaded_file_manager import UploadedFileRec
from streamlit.web.server.server_util import is_url_from_allowed_origins

from svmdash.ui import compat

SCRIPT = """
import streamlit as st
from svmdash.ui import compat

def page():
    compat.forget_uploaded_file(st.query_params.get("forget", ""))
    query = st.query_params.to_dict()
    st.json([compat.connection_id(), compat.came_by_back_or_forward(), shown.url_path, query])
    st.text(compat.is_unasked_run())
    if "hold" in st.query_params:
        import time
        time.sleep(0.5)

shown = st.navigation([st.Page(page, url_path="first", default=True), st.Page(page, url_path="second")])
shown.run()
"""


class Browser:
    """One session of a real Streamlit runtime, with no socket."""

    client_context = None

    def __init__(self, runtime, loop):
        self.runtime = runtime
        self.loop = loop
        self.messages = queue.Queue()
        self.id = self.on_loop(lambda: runtime.connect_session(self, {}))

    def on_loop(self, work):
        async def run():
            return work()

        return asyncio.run_coroutine_threadsafe(run(), self.loop).result(10)

    def write_forward_msg(self, message):
        self.messages.put(message)

    def start(self, **state):
        request = BackMsg(rerun_script=state)
        self.on_loop(lambda: self.runtime.handle_backmsg(self.id, request))

    def shown(self):
        """Return what the next run shows, once its thread has gone."""
        while not (message := self.messages.get(timeout=10)).HasField("script_finished"):
            if message.delta.new_element.HasField("json"):
                shown = json.loads(message.delta.new_element.json.body)
        while any(thread.name.startswith("ScriptRunner") for thread in threading.enumerate()):
            time.sleep(0.01)
        self.on_loop(lambda: None)
        return shown

    def run(self, **state):
        self.start(**{"query_string": ""} | state)
        return self.shown()


@pytest.fixture
def browser(tmp_path):
    (tmp_path / "app.py").write_text(SCRIPT)
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    stores = MemoryMediaFileStorage("/media"), MemoryUploadedFileManager("/upload")
    with patch.object(Runtime, "_instance", None):
        runtime = Runtime(RuntimeConfig(str(tmp_path / "app.py"), *stores))
        asyncio.run_coroutine_threadsafe(runtime.start(), loop).result(10)
        browser = Browser(runtime, loop)
        yield browser
        runtime.stop()
        asyncio.run_coroutine_threadsafe(asyncio.wait_for(runtime.stopped, 10), loop).result()
    loop.call_soon_threadsafe(loop.stop)


def test_every_function_has_a_contract():
    functions = inspect.getmembers(compat, inspect.isfunction)
    names = [name for name, each in functions if each.__module__ == compat.__name__ and name[0] != "_"]
    assert [name for name in names if f"test_{name}" not in globals()] == []


def test_connection_id(browser):
    assert browser.run()[0] == browser.id
    assert compat.connection_id() == ""


def test_is_connected(browser):
    assert compat.is_connected(browser.id)
    browser.on_loop(lambda: browser.runtime.disconnect_session(browser.id))
    assert not compat.is_connected(browser.id)


def test_close_if_disconnected(browser):
    def is_kept():
        compat.close_if_disconnected(browser.id)
        return browser.on_loop(lambda: browser.runtime._session_mgr.get_session_info(browser.id) is not None)

    assert is_kept()
    browser.on_loop(lambda: browser.runtime.disconnect_session(browser.id))
    assert browser.runtime._session_mgr.get_session_info(browser.id)
    assert not is_kept()


def test_came_by_back_or_forward(browser):
    assert [browser.run(is_history_navigation=flag)[1] for flag in (True, False)] == [True, False]


def test_forget_uploaded_file(browser):
    files = browser.runtime.uploaded_file_mgr
    for name in ("old", "new"):
        files.add_file(browser.id, UploadedFileRec(name, "rows.csv", "text/csv", b"1,2"))
    browser.run(query_string="forget=old")
    assert [each.file_id for each in files.get_files(browser.id, ["old", "new"])] == ["new"]


def test_hand_over_elements_together(browser):
    compat.hand_over_elements_together()
    browser.start(query_string="hold=1")
    kinds = []
    while "delta" not in kinds:
        kinds.append(browser.messages.get(timeout=10).WhichOneof("type"))
    assert kinds[0] == "new_session"
    assert not any(message.HasField("script_finished") for message in list(browser.messages.queue))
    while not browser.messages.get(timeout=10).HasField("script_finished"):
        pass


def test_describe_the_theme_once(browser, monkeypatch):
    def theme():
        browser.start(query_string="")
        while not (message := browser.messages.get(timeout=10)).HasField("new_session"):
            pass
        browser.shown()
        return message.new_session.custom_theme

    monkeypatch.setattr(app_session, "_populate_theme_msg", app_session._populate_theme_msg)
    usual = theme()
    compat.describe_the_theme_once.__wrapped__()
    assert theme() == usual
    assert usual.dark.primary_color
    with patch.object(config, "get_options_for_section") as searched:
        assert theme() == usual
    assert not searched.called


def test_rerun_if_idle(browser):
    compat.hand_over_elements_together()
    browser.start(query_string="hold=1", is_history_navigation=True)
    compat.rerun_if_idle(browser.id, "second")
    assert browser.shown()[2] == ""
    assert not any(message.HasField("new_session") for message in browser.messages.queue)
    assert compat.rerun_if_idle(browser.id, "second").wait(10)
    assert browser.shown() == [browser.id, False, "second", {"hold": "1"}]
    compat.rerun_if_idle(browser.id, "")
    assert browser.shown()[2] == ""


def test_is_unasked_run(browser):
    def said():
        while not (element := browser.messages.get(timeout=10).delta.new_element).HasField("text"):
            pass
        while browser.runtime._session_mgr.get_session_info(browser.id).session._scriptrunner:
            time.sleep(0.01)
        browser.on_loop(lambda: None)
        return element.text.body

    compat.hand_over_elements_together()
    for _ in range(2):
        browser.start(query_string="")
        assert said() == "False"
        compat.rerun_if_idle(browser.id, "")
        assert said() == "True"


def test_keep_uploads_off_the_disk(monkeypatch):
    async def is_in_memory():
        async def body():
            yield b'--b\r\nContent-Disposition: form-data; name="f"; filename="f"\r\n\r\n'
            yield bytes(2_000_000) + b"\r\n--b--\r\n"

        form = await MultiPartParser(
            Headers({"content-type": "multipart/form-data; boundary=b"}), body()
        ).parse()
        with form["f"].file as file:
            return isinstance(file._file, io.BytesIO)

    def parse():
        with ThreadPoolExecutor() as pool:  # Playwright may have a loop running in this thread.
            return pool.submit(asyncio.run, is_in_memory()).result()

    monkeypatch.setattr(MultiPartParser, "spool_max_size", 1_000_000)
    assert not parse()
    compat.keep_uploads_off_the_disk(3_000_000)
    assert parse()


def test_set_server_option():
    before = st.get_option("runner.fastReruns")
    for value in (not before, before):
        compat.set_server_option("runner.fastReruns", value)
        assert config.get_option("runner.fastReruns") == value


def test_use_own_addresses():
    with (
        patch.multiple(
            net_util, get_internal_ip=net_util.get_internal_ip, get_external_ip=net_util.get_external_ip
        ),
        patch("socket.socket") as opened,
        patch("socket.getaddrinfo") as looked_up,
    ):
        compat.use_own_addresses(lambda: "192.0.2.7")
        assert is_url_from_allowed_origins("http://192.0.2.7:8501")
        assert not is_url_from_allowed_origins("http://elsewhere.test")
    assert not opened.called
    assert not looked_up.called
