"""What every page has: a sidebar, a title, and views in tabs that compute only when open."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import streamlit as st

from svmdash.ui import compat
from svmdash.ui.app import tour
from svmdash.ui.app.messages import show_messages
from svmdash.ui.app.pages import PAGES, QUESTIONS
from svmdash.ui.app.router import routed_page, script_of
from svmdash.ui.app.share import share_dialog
from svmdash.ui.app.sidebar import sidebar
from svmdash.ui.controls.widgets import say, start_page
from svmdash.ui.stage.component import stage
from svmdash.ui.stage.scene import Draw
from svmdash.ui.state import address
from svmdash.ui.state.session import Session
from svmdash.ui.state.setting_groups.table import UPLOAD
from svmdash.ui.state.tab import current_session, exchange_tokens
from svmdash.wording import tr

_STYLES = Path(__file__).with_name("styles")


@dataclass(frozen=True)
class View:
    name: str
    title: str
    draw: Draw
    sample: str = "moons"
    """This is shown until the visitor chooses data."""
    two_classes: bool = False


def view_named(views: Sequence[View], name: str | None) -> View:
    return next((each for each in views if each.name == name), views[0])


def follow_address(session: Session, page: str, views: Sequence[View], query: Mapping[str, str]) -> None:
    session.notices = []
    address.follow(session, page, query, lambda name: view_named(views, name).sample)
    tour.follow_link(session)


def open_view(session: Session, views: Sequence[View]) -> View:
    """Return the view that the settings name, with its sample in place if no data has been chosen."""
    view = view_named(views, session.settings.view)
    session.workspace.update(view=None if view is views[0] else view.name)
    session.suggest(view.sample)
    return view


def show_page(views: Sequence[View], lead: Callable[[Session], None] | None = None) -> None:
    page = routed_page()
    icon = _style_file("icon.svg")
    st.set_page_config(f"{PAGES[page]} · svmdash", icon, "wide", 256)
    st.logo(_style_file("logo.svg"), size="medium", icon_image=icon)
    start_page()
    if not _arrive(page, views):
        st.html(_style(present=False, taken=0))
        say(tr("Looking for your table…"))
        return
    session = current_session()
    _leave_if_sent(session, page)

    view = open_view(session, views)
    taken = 5.5 if session.settings.tour else 2.5 if lead else 0
    st.html(_style(session.settings.present, taken))
    with st.sidebar:
        sidebar(session, view.two_classes)
    _heading(session, page)
    with st.container(key="messages"):
        if lead:
            lead(session)
        tour.tour_card(session, page)
        show_messages(session, page)
    session.moving = False
    with _open_tab(session, page, views, view):
        stage(page, view.name, view.draw)


def _arrive(page: str, views: Sequence[View]) -> bool:
    """Follow the address where that is due. Return False while the tab's earlier session is still unknown."""
    is_first_run = "arrival" not in st.session_state
    if is_first_run:
        st.session_state.arrival = (page, views, st.query_params.to_dict())
    first_page, first_views, first_query = st.session_state.arrival
    has_answered, must_wait = exchange_tokens(needs_answer=first_query.get("data") == UPLOAD)
    if must_wait:
        return False
    if is_first_run or has_answered:
        follow_address(current_session(), first_page, first_views, first_query)
    elif compat.came_by_back_or_forward():
        follow_address(current_session(), page, views, st.query_params.to_dict())
    return True


def _leave_if_sent(session: Session, page: str) -> None:
    destination = session.destination
    if session.has_new_upload and page == "home":
        destination = "bias_variance"
    session.destination = None
    session.has_new_upload = False
    if destination not in (None, page):
        st.switch_page(script_of(str(destination)))


@cache
def _style_file(name: str) -> str:
    return (_STYLES / name).read_text("utf-8")


def _style(present: bool, taken: float) -> str:
    """Return the style sheet. A tour or a welcome takes `taken` rem from the chart's height."""
    rules = _style_file("page.css")
    if present:
        rules += _style_file("present.css")
    return f"<style>{rules} html {{ --svm-taken: {taken}rem; }}</style>"


def _heading(session: Session, page: str) -> None:
    presenting = session.settings.present
    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        st.title(QUESTIONS[page], anchor=False)
        sharing = st.button(tr("Share"), icon=":material/qr_code:", type="tertiary")
        st.button(
            tr("Exit") if presenting else tr("Present"),
            icon=":material/close_fullscreen:" if presenting else ":material/open_in_full:",
            type="tertiary",
            on_click=lambda: session.workspace.update(present=not presenting),
        )
    if sharing:
        share_dialog(session, page)


def _open_tab(
    session: Session, page: str, views: Sequence[View], view: View
) -> AbstractContextManager[object]:
    if len(views) == 1:
        return st.container()
    names = {each.title: each.name for each in views}
    key = f"tabs-{page}"
    st.session_state[key] = view.title

    def switch() -> None:
        session.workspace.update(view=names[st.session_state[key]])

    return st.tabs(list(names), key=key, on_change=switch)[views.index(view)]
