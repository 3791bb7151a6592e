"""The app's address as other people can reach it."""

import ipaddress
import os
import socket
from urllib.parse import urlsplit

import psutil

from svmdash.ui.app.pages import PAGES


def public_root(seen_at: str, listening_on: str | None) -> tuple[str, bool]:
    """The app's root as others can reach it, and whether they can."""
    if given := os.environ.get("SVMDASH_PUBLIC_URL"):
        return given.rstrip("/"), True
    parts = urlsplit(seen_at)
    folder, _, last = parts.path.rstrip("/").rpartition("/")
    # Community Cloud serves the app inside a frame, under a prefix that is no part of its public address.
    path = (folder if last in PAGES else parts.path.rstrip("/")).removesuffix("/~/+")
    host = parts.netloc
    if parts.hostname == "0.0.0.0" or _is_loopback(parts.hostname or "localhost"):
        own = None if _is_loopback(listening_on or "") else _network_address()
        if own is None:
            return f"{parts.scheme}://{host}{path}", False
        host = own + (f":{parts.port}" if parts.port else "")
    return f"{parts.scheme}://{host}{path}", True


def _is_loopback(host: str) -> bool:
    return host in ("localhost", "::1") or host.startswith("127.")


def _network_address() -> str | None:
    """This machine's, on a real network before a container's or a tunnel's."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (
            name.startswith(("docker", "br-", "veth", "vmnet", "virbr", "tun", "utun", "vEthernet")),
            each.address,
        )
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET and not _is_loopback(each.address)
        if not ipaddress.ip_address(each.address).is_link_local
    ]
    return min(found, key=lambda each: each[0])[1] if found else None
