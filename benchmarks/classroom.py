"""How soon a room of 100 gets each new step of the tour, over Streamlit's own websocket on loopback."""

import asyncio
import html
import json
import re
import time
from contextlib import AsyncExitStack

import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.common import PeakMemory, print_table
from svmdash.ui.app.tour import read_steps
from tests.browser.driver import Server, serving

STUDENTS = 100
BUDGET = {"SVMDASH_MEMORY_MB": "182"}


class Member:
    """It speaks as a browser does, and draws nothing."""

    def __init__(self, socket: ClientConnection, query: str) -> None:
        self.socket = socket
        self.query = query
        self.page_hash = ""
        self.buttons: dict[str, tuple[str, str]] = {}
        self.components: dict[str, tuple[str, str]] = {}
        self.text = ""
        self.errors = 0

    async def send(self, fragment: str = "", **widget: object) -> None:
        state = {"query_string": self.query, "page_script_hash": self.page_hash, "fragment_id": fragment}
        request = BackMsg(rerun_script=state)
        if widget:
            request.rerun_script.widget_states.widgets.add(**widget)
        await self.socket.send(request.SerializeToString())

    async def press(self, label: str) -> None:
        button, fragment = self.buttons[label]
        await self.send(fragment, id=button, trigger_value=True)

    async def see(self, words: str) -> float:
        """Read up to the end of a run that shows these words, and return the time."""
        self.text = ""
        while True:
            message = ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(), 120))
            kind = message.WhichOneof("type")
            if kind == "delta":
                self._note_element(message)
            elif kind == "navigation":
                self.page_hash = message.navigation.page_script_hash
            elif kind == "page_info_changed":
                self.query = message.page_info_changed.query_string
            elif kind == "script_finished":
                is_whole = message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
                if is_whole and words in html.unescape(self.text):
                    return time.perf_counter()

    def _note_element(self, message: ForwardMsg) -> None:
        element = message.delta.new_element
        kind = element.WhichOneof("type")
        if kind == "html":
            self.text += element.html.body
        elif kind == "button":
            self.buttons[element.button.label] = element.button.id, message.delta.fragment_id
        elif kind == "bidi_component":
            component = element.bidi_component
            self.components[component.component_name] = component.id, component.json
        elif kind == "exception":
            self.errors += 1

    async def join(self) -> None:
        await self.send()
        await self.see("Joining the room")
        tab, data = self.components["svmdash_tab"]
        answer = {"offered": json.loads(data)["token"], "held": ""}
        await self.send(id=tab, json_value=json.dumps({"answer": answer}))
        await self.see("You are in the room")


async def teach(server: Server) -> list[list[object]]:
    process = psutil.Process(server.process.pid)
    address = server.url.replace("http", "ws") + "/_stcore/stream"
    async with AsyncExitStack() as sockets:

        async def arrive(query: str) -> Member:
            socket = connect(address, subprotocols=["streamlit"], max_size=None, proxy=None)
            return Member(await sockets.enter_async_context(socket), query)

        teacher = await arrive("")
        await teacher.send()
        await teacher.see("")
        await teacher.press("Teach")
        await teacher.see("add it here")
        await teacher.press("Open a room for the tour")
        await teacher.see("Your room is open")
        code = re.search(r"room=\w+", teacher.query)[0]
        students = [await arrive(code) for _ in range(STUDENTS)]
        for student in students:
            await student.join()

        rows = []
        for number, step in enumerate(read_steps(), 1):
            await asyncio.sleep(2)
            used = sum(process.cpu_times()[:2])
            start = time.perf_counter()
            await teacher.press("Start the lesson" if number == 1 else "Next")
            _, *times = await asyncio.gather(*(each.see(f"· {step.title}") for each in [teacher, *students]))
            delays = sorted(each - start for each in times)
            seconds = [delays[len(delays) // 2], delays[-1], sum(process.cpu_times()[:2]) - used]
            errors = sum(each.errors for each in students) + server.log.count("Traceback")
            rows.append([f"{number}. {step.title}", *(f"{each:.2f} s" for each in seconds), errors])
        return rows


def main() -> None:
    with serving(**BUDGET) as server, PeakMemory(server.process.pid) as memory:
        rows = asyncio.run(teach(server))
    print_table(["Step", "Median student", f"Last of {STUDENTS}", "Server's CPU time", "Errors so far"], rows)
    print(f"The server's memory peaked at {memory.peak:.0f} MB.\n")


if __name__ == "__main__":
    main()
