"""Running a reader in a process of its own.

calamine aborts its process when a workbook asks for too much memory, and SciPy can crash on a damaged
MATLAB file. Neither may take the server with it. The scripts in `workers` import nothing of svmdash, so
that they start quickly. Each prints a line when it is ready, reads a line of JSON and then the file from
its standard input, and prints its answer. The JSON gives the file's `size`: the input may never end, as a
fork of this process keeps a waiting worker's pipe open.
"""

import atexit
import json
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from svmdash.errors import InputError
from svmdash.wording import tr

_MAX_SECONDS = 120
_POLL_SECONDS = 0.01
_OUT_OF_MEMORY = (b"memory allocation", b"MemoryError", b"capacity overflow")
_spares: dict[tuple[int, str], subprocess.Popen[bytes]] = {}
"""The keys hold the parent's process ID, so that a fork never uses the worker of another process."""
_spares_lock = threading.Lock()


class TooLargeError(Exception):
    """The worker needed more memory than it was allowed."""


class UnreadableError(Exception):
    """The worker failed or crashed."""


def run_worker(
    name: str, request: dict[str, Any], content: bytes, max_memory: int, *, keep_spare: bool = False
) -> bytes:
    """Return what the worker prints. It may take `max_memory` bytes more than it needs to start.

    A worker reads only one file. With `keep_spare`, another is then started, to wait for the next file.
    """
    request = {**request, "size": len(content)}
    key = (os.getpid(), name)
    worker = _spares.pop(key, None) or _started(name)
    if worker.poll() is not None:
        worker.communicate()
        worker = _started(name)
    with worker:
        try:
            answer, errors = _converse(worker, json.dumps(request).encode(), content, max_memory)
        finally:
            worker.kill()
    with _spares_lock:
        if keep_spare and key not in _spares:
            _spares[key] = _started(name)
    if worker.returncode == 0:
        return answer
    if any(sign in errors for sign in _OUT_OF_MEMORY):
        raise TooLargeError
    raise UnreadableError(errors.decode(errors="replace"))


def _started(name: str) -> subprocess.Popen[bytes]:
    script = Path(__file__).with_name("workers") / f"{name}.py"
    pipe = subprocess.PIPE
    return subprocess.Popen([sys.executable, "-P", script], bufsize=0, stdin=pipe, stdout=pipe, stderr=pipe)


@atexit.register
def _end_spares() -> None:
    for (parent, _), worker in _spares.items():
        if parent == os.getpid():
            with worker:
                worker.kill()


def _converse(worker: Any, request: bytes, content: bytes, max_memory: int) -> tuple[bytes, bytes]:
    if not worker.stdout.readline():
        return worker.communicate()
    process = psutil.Process(worker.pid)
    ceiling = _memory_in_use(process) + max_memory
    if sys.platform == "linux":
        _lower_limit(process, psutil.RLIMIT_AS, process.memory_info().vms + max_memory)
        _lower_limit(process, psutil.RLIMIT_CORE, 0)  # A crash must not write the upload to the disk.
    with suppress(OSError), open(worker.stdin.fileno(), "wb", closefd=False) as pipe:
        pipe.writelines([request, b"\n", content])
    deadline = time.monotonic() + _MAX_SECONDS
    while time.monotonic() < deadline:
        with suppress(subprocess.TimeoutExpired):
            return worker.communicate(timeout=_POLL_SECONDS)
        if _memory_in_use(process) > ceiling:  # Only Linux enforces the limit by itself.
            raise TooLargeError
    raise InputError(
        tr("The file was still being read after {limit} seconds. Save the table as CSV.", limit=_MAX_SECONDS)
    )


def _lower_limit(process: psutil.Process, resource: int, limit: int) -> None:
    current, _ = process.rlimit(resource)
    if current == psutil.RLIM_INFINITY or limit < current:
        process.rlimit(resource, (limit, limit))


def _memory_in_use(process: psutil.Process) -> int:
    try:
        # In a virtual environment on Windows, python.exe only launches the interpreter.
        children = process.children() if sys.platform == "win32" else []
        return sum(each.memory_info().rss for each in (process, *children))
    except psutil.Error:
        return 0
