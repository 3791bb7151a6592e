"""How soon a room of 100 gets each new step of the tour, over Streamlit's own websocket on loopback."""

import asyncio
import json
import re
import time
from contextlib import AsyncExitStack

import psutil

from benchmarks.common import PeakMemory, print_table
from benchmarks.guest import SMALL_HOST, Guest, visiting
from svmdash.ui.app.tour import read_steps
from tests.browser.driver import Server, serving

STUDENTS = 100
PAUSE_SECONDS = 3
"""The class stays on each step for at least this long."""


async def join(student: Guest) -> None:
    """Answer as a new tab does, with no earlier token."""
    tab = student.components["svmdash_tab"]
    answer = {"offered": json.loads(tab.json)["token"], "held": ""}
    await student.send(id=tab.id, json_value=json.dumps({"answer": answer}))
    await student.see("You are in the room")


async def time_of_seeing(guest: Guest, words: str) -> float:
    """Return when a guest has the step's card and its charts. A progress bar in their place is not enough."""
    await guest.see(words)
    while (progress := guest.scene["progress"]) and not progress["behind"]:
        await guest.poll()
    return time.perf_counter()


async def catch_up(guest: Guest) -> None:
    """Redraw when a scene asks for it, as a browser does. That brings any buttons under the charts."""
    if seconds := guest.scene["refreshSeconds"]:
        await asyncio.sleep(seconds)
        await guest.act()


async def teach(server: Server) -> list[list[object]]:
    process = psutil.Process(server.process.pid)
    async with AsyncExitStack() as sockets:
        teacher = await sockets.enter_async_context(visiting(server.url))
        await teacher.press("Teach")
        await teacher.see("add it here")
        await teacher.press("Open a room for the tour")
        await teacher.see("Your room is open")
        code = re.search(r"room=\w+", teacher.query)[0]
        students = [
            await sockets.enter_async_context(visiting(server.url, query=code)) for _ in range(STUDENTS)
        ]
        for student in students:
            await join(student)

        rows = []
        for number, step in enumerate(read_steps(), 1):
            await asyncio.sleep(PAUSE_SECONDS)
            used = sum(process.cpu_times()[:2])
            used_by_clients = time.process_time()
            start = time.perf_counter()
            await teacher.press("Start the lesson" if number == 1 else "Next")
            _, *times = await asyncio.gather(
                *(time_of_seeing(each, f"· {step.title}") for each in [teacher, *students])
            )
            delays = sorted(each - start for each in times)
            seconds = [delays[len(delays) // 2], delays[-1], sum(process.cpu_times()[:2]) - used]
            seconds.append(time.process_time() - used_by_clients)
            await asyncio.gather(*(catch_up(each) for each in students))
            errors = sum(each.errors for each in students) + server.log.count("Traceback")
            rows.append([f"{number}. {step.title}", *(f"{each:.2f} s" for each in seconds), errors])
        return rows


def main() -> None:
    with serving(**SMALL_HOST) as server, PeakMemory(server.process.pid) as memory:
        rows = asyncio.run(teach(server))
    times = ["Median student", f"Last of {STUDENTS}", "Server's CPU time", "Clients' CPU time"]
    print_table(["Step", *times, "Errors so far"], rows)
    print(f"The server's memory peaked at {memory.peak:.0f} MB.\n")


if __name__ == "__main__":
    main()
