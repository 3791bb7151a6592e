"""Many visitors at once, over Streamlit's own websocket on loopback, with the budget of a 690 MB host."""

import asyncio
import json
import random
import time
import uuid

import numpy as np
import pandas as pd
import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from benchmarks.common import PeakMemory, print_table
from tests.browser.driver import serving

BUDGET = {"SVMDASH_MEMORY_MB": "182"}
SECONDS, PAUSE = 40, 5
PAGES = ["", "cost", "margin", "kernels", "bias_variance"]


class Guest:
    """Speaks as the browser does, and draws nothing."""

    def __init__(self, url: str, socket, page: str, query: str = "") -> None:
        self.url, self.socket, self.page, self.query = url, socket, page, query
        self.errors, self.page_hash = 0, ""

    async def _receive(self) -> ForwardMsg:
        return ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(), 120))

    async def run(self, fill=None) -> None:
        request = BackMsg()
        state = request.rerun_script
        state.page_name, state.page_script_hash, state.query_string = self.page, self.page_hash, self.query
        if fill:
            fill(state)
        await self.socket.send(request.SerializeToString())
        while True:
            message = await self._receive()
            element = message.delta.new_element
            if message.HasField("navigation"):
                self.page_hash = message.navigation.page_script_hash
            elif element.HasField("bidi_component"):
                self.stage, self.fragment = element.bidi_component.id, message.delta.fragment_id
                self.scene = json.loads(
                    json.loads(text) if (text := element.bidi_component.json)[0] == '"' else text
                )
                self.errors += bool(self.scene["problem"])
            elif element.HasField("file_uploader"):
                self.uploader = element.file_uploader.id
            elif message.HasField("new_session"):
                self.session = message.new_session.initialize.session_id
            elif (
                message.HasField("script_finished")
                and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
            ):
                return
            self.errors += element.HasField("exception")

    async def act(self, **settings: float) -> None:
        def fill(state) -> None:
            events = [{"name": name, "value": str(value)} for name, value in settings.items()]
            batch = {"id": uuid.uuid4().hex, "events": events, "moving": False}
            state.fragment_id = self.fragment
            state.widget_states.widgets.add(id=self.stage, json_value=json.dumps({"batch": batch}))

        await self.run(fill)

    async def finish(self) -> None:
        while self.scene["progress"]:
            await asyncio.sleep(0.06)
            await self.act()

    async def upload(self, content: bytes) -> None:
        name = uuid.uuid4().hex

        def put() -> None:
            with requests.Session() as web:
                web.trust_env = False
                token = web.get(f"{self.url}/_stcore/health").cookies["_streamlit_xsrf"]
                address = f"{self.url}/_stcore/upload_file/{self.session}/{name}"
                web.put(
                    address, files={"file": ("rows.csv", content)}, headers={"X-Xsrftoken": token}
                ).raise_for_status()

        def fill(state) -> None:
            widget = state.widget_states.widgets.add(id=self.uploader)
            widget.file_uploader_state_value.uploaded_file_info.add(
                name="rows.csv", size=len(content), file_id=name
            )

        await asyncio.to_thread(put)
        await self.run(fill)


def opened(url: str):
    return connect(
        url.replace("http", "ws") + "/_stcore/stream", subprotocols=["streamlit"], max_size=None, proxy=None
    )


def table_of(rows: int, columns: int = 20) -> bytes:
    rng = np.random.default_rng()
    points = rng.normal(size=(rows, columns))
    label = points[:, 0] * points[:, 1] + points[:, 2] + rng.normal(size=rows) > 0
    return pd.DataFrame(points.round(4)).add_prefix("x").assign(label=label).to_csv(index=False).encode()


async def learner(url: str, number: int, until: float, times: list[float]) -> int:
    rng = random.Random(number)
    await asyncio.sleep(rng.random() * PAUSE)
    async with opened(url) as socket:
        guest = Guest(url, socket, PAGES[number % len(PAGES)], "data=moons")
        await guest.run()
        await guest.finish()
        while (start := time.perf_counter()) < until:
            if guest.page == "bias_variance":
                await guest.act(metric=rng.choice(["accuracy", "f1_macro", "roc_auc"]))
            else:
                await guest.act(
                    **{"sigma" if guest.page == "kernels" else "C": round(10 ** rng.uniform(-1, 1), 2)}
                )
            await guest.finish()
            times.append(time.perf_counter() - start)
            await asyncio.sleep(PAUSE - times[-1])
        return guest.errors


async def analyst(url: str, rows: int, columns: int = 20) -> int:
    async with opened(url) as socket:
        guest = Guest(url, socket, "bias_variance")
        await guest.run()
        await guest.upload(table_of(rows, columns))
        await guest.finish()
        return guest.errors + (f"{rows - rows // 5:,} rows" not in " ".join(guest.scene["notes"]))


async def room(url: str, visitors: int) -> tuple[list[float], int]:
    until, times = time.perf_counter() + SECONDS, []

    async def sweep_all_along() -> int:
        errors = 0
        while time.perf_counter() < until:
            errors += await analyst(url, 3750)
        return errors

    errors = await asyncio.gather(
        sweep_all_along(), *(learner(url, n, until, times) for n in range(visitors - 1))
    )
    return times, sum(errors)


def main() -> None:
    def row(visitors: int) -> list[object]:
        with serving(**BUDGET) as server:
            asyncio.run(analyst(server.url, 100))
            with PeakMemory(server.process.pid) as memory:
                times, errors = asyncio.run(room(server.url, visitors))
            delays = [f"{1000 * each:.0f} ms" for each in np.quantile(times, [0.5, 0.95])]
            return [
                visitors,
                len(times),
                *delays,
                errors + server.log.count("Traceback"),
                f"{memory.peak:.0f} MB",
            ]

    print_table(
        ["Visitors", "Changes", "Median", "95th percentile", "Errors", "Peak memory"], map(row, (30, 100))
    )
    with serving(**BUDGET) as server:
        memory, levels, errors = PeakMemory(server.process.pid), [], 0
        for session in range(1, 201):
            errors += asyncio.run(analyst(server.url, 500, 100))
            levels += [f"{memory.now():.0f} MB"] * (session % 25 == 0)
        print_table(
            ["Visits that upload 370 kB", *map(str, range(25, 201, 25)), "Errors"],
            [["Memory", *levels, errors]],
        )
