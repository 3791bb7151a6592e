"""Turning off Nagle's algorithm on the server's sockets.

asyncio does that only for a socket that names its protocol, and Streamlit's does not. During a drag, most of
each answer would then wait for the browser's delayed acknowledgement, which takes 40 ms or more.
"""

import gc
import socket
from contextlib import suppress
from functools import cache


@cache
def send_without_delay(port: int) -> None:
    """Change the open sockets on this port. Later connections inherit the setting from the listening one."""
    for each in _all_sockets():
        with suppress(OSError):  # It has been closed.
            if each.family in (socket.AF_INET, socket.AF_INET6) and each.getsockname()[1] == port:
                each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def _all_sockets() -> list[socket.socket]:
    """The running server offers no way to its sockets, but every object refers to its class."""
    gc.unfreeze()  # The search passes over what `startup` has frozen.
    referrers = gc.get_referrers(socket.socket)
    gc.freeze()
    return [each for each in referrers if isinstance(each, socket.socket)]
