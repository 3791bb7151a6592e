"""Keeping the browser's address and a visitor's settings in step."""

import ipaddress
import os
import socket
from urllib.parse import urlencode, urlsplit

import psutil
import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from svmdash.ui.state.session import Session
from svmdash.ui.state.settings import ABOUT_ROWS, UPLOAD, Settings, from_query, to_query

PAGES = {
    "home": "Home",
    "cost": "Cost",
    "margin": "Margin",
    "kernels": "Kernels",
    "bias_variance": "Bias and variance",
    "data": "Data",
    "model": "Model",
}
QUESTIONS = {
    "home": "What does a support vector machine do?",
    "cost": "What does a mistake cost?",
    "margin": "Why this line?",
    "kernels": "How does a line learn to bend?",
    "bias_variance": "Which C and σ suit this data?",
    "data": "What is in this table?",
    "model": "Can I trust this model?",
}
MAX_LINK_CHARACTERS = 2000
_ROOM_FOR_THE_HOST = 200
_BULKY = ("points", "first", "second")


def read(session: Session) -> None:
    """The address is believed on arrival and after Back or Forward; otherwise it follows the settings."""
    context, query = get_script_run_ctx(), st.query_params.to_dict()
    arriving = "arrived" not in st.session_state
    st.session_state.arrived = True
    if not query or not (arriving or (context and context.is_history_navigation)):
        return
    values, notes = from_query(query)
    if values.get("data") == UPLOAD and session.settings.data == UPLOAD:
        values = {name: getattr(session.settings, name) for name in ABOUT_ROWS} | values
    session.settings = Settings(**values)
    if session.settings.data == UPLOAD and session.upload is None:
        notes.append("This link was made from an uploaded file, which links never hold. A sample stands in.")
        session.change_rows(data=None)
    session.notices += notes


def query_of(session: Session) -> tuple[dict[str, str], bool]:
    """And whether it is whole: past the cap, edited points and typed strings are left out."""
    query = to_query(session.settings)
    if len(urlencode(query)) <= MAX_LINK_CHARACTERS - _ROOM_FOR_THE_HOST:
        return query, True
    return {name: text for name, text in query.items() if name not in _BULKY}, False


def write(session: Session) -> None:
    if (query := query_of(session)[0]) != st.query_params.to_dict():
        st.query_params.from_dict(query)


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
