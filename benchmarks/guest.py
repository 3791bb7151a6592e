"""A visitor who speaks Streamlit's protocol on loopback as a browser does, and draws nothing."""

import asyncio
import html
import json
import uuid
import zlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from tests.ui.pieces import assembled

SMALL_HOST = {"SVMDASH_MEMORY_MB": "182"}
"""This is the budget that a host with 690 MB gets."""


class Guest:
    def __init__(self, url: str, socket: ClientConnection, page: str, query: str) -> None:
        self.url = url
        self.socket = socket
        self.page = page
        self.query = query
        self.page_hash = ""
        self.connection = ""
        self.uploader = ""
        self.buttons: dict[str, tuple[str, str]] = {}
        self.components: dict[str, Any] = {}
        self.fragment = ""
        self.scene: dict[str, Any] = {}
        self.text = ""
        self.errors = 0
        self._sender = uuid.uuid4().hex
        self._batches = 0

    async def send(self, fragment: str = "", **widget: object) -> None:
        state = {"page_name": self.page, "page_script_hash": self.page_hash, "query_string": self.query}
        request = BackMsg(rerun_script={**state, "fragment_id": fragment})
        if widget:
            request.rerun_script.widget_states.widgets.add(**widget)
        await self.socket.send(request.SerializeToString())

    async def see(self, words: str = "") -> None:
        """Read up to the end of a run that shows these words."""
        self.text = ""
        while True:
            message = ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(), 300))
            kind = message.WhichOneof("type")
            if kind == "delta":
                self._note_element(message)
            elif kind == "new_session":
                self.connection = message.new_session.initialize.session_id
            elif kind == "navigation":
                self.page_hash = message.navigation.page_script_hash
            elif kind == "page_info_changed":
                self.query = message.page_info_changed.query_string
            elif kind == "script_finished":
                is_whole = message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
                if is_whole and words in html.unescape(self.text):
                    return

    def _note_element(self, message: ForwardMsg) -> None:
        element = message.delta.new_element
        kind = element.WhichOneof("type")
        if kind == "html":
            self.text += element.html.body
        elif kind == "button":
            self.buttons[element.button.label] = element.button.id, message.delta.fragment_id
        elif kind == "file_uploader" and "upload-" in element.file_uploader.id:
            self.uploader = element.file_uploader.id
        elif kind == "exception":
            self.errors += 1
        elif kind == "bidi_component":
            component = element.bidi_component
            self.components[component.component_name] = component
            if component.component_name == "svmdash_stage":
                self.fragment = message.delta.fragment_id
                self.scene = assembled(json.loads(zlib.decompress(component.bytes)))

    async def press(self, label: str) -> None:
        button, fragment = self.buttons[label]
        await self.send(fragment, id=button, trigger_value=True)

    async def act(self, **values: object) -> None:
        """Use controls on the stage, or with none, ask how the work is going."""
        self._batches += 1
        events = [
            {"name": name, "value": str(value), "batch": self._batches} for name, value in values.items()
        ]
        batch = {
            "sender": self._sender,
            "number": self._batches,
            "events": events,
            "moving": False,
            "held": [],
        }
        stage = self.components["svmdash_stage"].id
        await self.send(self.fragment, id=stage, json_value=json.dumps({"batch": batch}))
        await self.see()

    async def poll(self) -> None:
        await asyncio.sleep(self.scene["progress"]["poll_seconds"])
        await self.act()

    async def finish(self) -> None:
        while self.scene["progress"]:
            await self.poll()

    async def upload(self, content: bytes) -> None:
        name = uuid.uuid4().hex

        def put() -> None:
            with requests.Session() as web:
                web.trust_env = False
                token = web.get(f"{self.url}/_stcore/health").cookies["_streamlit_xsrf"]
                address = f"{self.url}/_stcore/upload_file/{self.connection}/{name}"
                files = {"file": ("rows.csv", content)}
                web.put(address, files=files, headers={"X-Xsrftoken": token}).raise_for_status()

        await asyncio.to_thread(put)
        described = {"uploaded_file_info": [{"name": "rows.csv", "size": len(content), "file_id": name}]}
        await self.send(id=self.uploader, file_uploader_state_value=described)
        await self.see()


@asynccontextmanager
async def visiting(url: str, page: str = "", query: str = "") -> AsyncIterator[Guest]:
    address = url.replace("http", "ws") + "/_stcore/stream"
    async with connect(
        address, subprotocols=["streamlit"], max_size=None, proxy=None, ping_interval=None
    ) as socket:
        guest = Guest(url, socket, page, query)
        await guest.send()
        await guest.see()
        yield guest
