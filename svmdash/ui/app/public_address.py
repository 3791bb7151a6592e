"""The app's address as other people can reach it."""

import ipaddress
import os
import socket
from urllib.parse import urlsplit

import psutil

from svmdash.ui.app.pages import PAGES

VARIABLE = "SVMDASH_PUBLIC_URL"
_VIRTUAL_NETWORKS = ("docker", "br-", "veth", "vmnet", "virbr", "tun", "utun", "vEthernet")


def public_root(seen_at: str, listening_on: str | None) -> tuple[str, bool]:
    """Return the app's root as others can reach it, and whether they can."""
    if given := os.environ.get(VARIABLE):
        return given.rstrip("/"), True
    parts = urlsplit(seen_at)
    folder, _, last = parts.path.rstrip("/").rpartition("/")
    path = folder if last in PAGES else parts.path.rstrip("/")
    # Community Cloud serves the app inside a frame, under a prefix that is no part of its public address.
    path = path.removesuffix("/~/+")
    host = parts.netloc
    if parts.hostname == "0.0.0.0" or _is_loopback(parts.hostname or "localhost"):
        own = None if _is_loopback(listening_on or "") else network_address()
        if own is None:
            return f"{parts.scheme}://{host}{path}", False
        host = f"{own}:{parts.port}" if parts.port else own
    return f"{parts.scheme}://{host}{path}", True


def _is_loopback(host: str) -> bool:
    return host in ("localhost", "::1") or host.startswith("127.")


def network_address() -> str | None:
    """Return this machine's address, on a real network before a container's or a tunnel's."""
    addresses = psutil.net_if_addrs()
    working = [name for name, stats in psutil.net_if_stats().items() if stats.isup]
    for name in sorted(working, key=lambda name: name.startswith(_VIRTUAL_NETWORKS)):
        for each in addresses.get(name, []):
            if each.family == socket.AF_INET:
                address = ipaddress.ip_address(each.address)
                if not address.is_loopback and not address.is_link_local:
                    return each.address
    return None
