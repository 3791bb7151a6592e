"""What every page has: a sidebar, a title, and views in tabs that compute only when open."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager

from svmdash.languages import LANGUAGES, language_for, name_of
from svmdash.ui import compat
from svmdash.ui.app import tour
from svmdash.ui.app.contents import View, open_view, view_named
from svmdash.ui.app.messages import show_messages
from svmdash.ui.app.pages import PAGES, QUESTIONS
from svmdash.ui.app.room_card import room_card
from svmdash.ui.app.router import routed_page, script_of
from svmdash.ui.app.share import embeddable_controls, share_dialog
from svmdash.ui.app.sidebar import sidebar
from svmdash.ui.app.style import style_file, style_sheet
from svmdash.ui.app.teach import teach_dialog
from svmdash.ui.classroom.rehearsal import as_rehearsed
from svmdash.ui.classroom.room import Room, rooms
from svmdash.ui.classroom.steps import attend, rejoin
from svmdash.ui.controls.widgets import binding, say, start_page
from svmdash.ui.stage.component import stage
from svmdash.ui.stage.scene import draw_scene
from svmdash.ui.state import address
from svmdash.ui.state.session import Session
from svmdash.ui.state.setting_groups.table import UPLOAD
from svmdash.ui.state.settings import Settings, from_query
from svmdash.ui.state.tab import current_session, exchange_tokens
from svmdash.ui.translating import current_language, set_language, shown, st
from svmdash.wording import tr


def follow_address(session: Session, page: str, views: Sequence[View], query: Mapping[str, str]) -> None:
    session.notices = []
    was_shown = (page, frozenset(query.items())) in session.addresses
    address.follow(session, page, query, lambda name: view_named(views, name).sample)
    room = rooms.find(session.settings.room)
    if room is None and not was_shown:
        tour.follow_link(session)
    elif room and page == "home" and from_query(query)[0].keys() <= {"room", "lang"}:
        rejoin(session, room)  # This is the room's own link, and not the address of a tab inside it.


def show_page(views: Sequence[View], lead: Callable[[Session], None] | None = None) -> None:
    page = routed_page()
    icon = style_file("icon.svg")
    st.set_page_config(f"{shown(PAGES[page])} · svmdash", icon, "wide", 256)
    st.logo(style_file("logo.svg"), size="medium", icon_image=icon)
    start_page()
    if not _arrive(page, views):
        st.html(style_sheet(Settings(), taken=0))
        say(tr("Joining the room…") if "room" in st.query_params else tr("Looking for your table…"))
        st.stop()
    session = current_session()
    _speak_the_visitors_language(session)
    _send_on_after_upload(session, page)
    room, seat = attend(session, page) or (None, None)
    _leave_if_sent(session, page)

    view = open_view(session, views)
    settings = session.settings
    session.class_lines = room.lines_on(session.workspace) if room else ()
    session.moving = False
    if settings.alone:
        _show_alone(session, page, view)
    if room or settings.tour:
        lead = None
    st.html(style_sheet(settings, _height_taken(session, room, has_lead=lead is not None)))
    with st.sidebar:
        sidebar(session, view.two_classes)
    _heading(session, page, view, may_teach=room is None or room.is_opener(session.badge))
    with st.container(key="messages"):
        names = [each.name for each in views]
        if lead:
            lead(session)
        if room and seat:
            room_card(session, room, seat, names)
        else:
            tour.tour_card(session, page, names)
        show_messages(session, page)
    with _open_tab(session, page, views, view):
        stage(page, view.name, as_rehearsed(view.draw) if room else view.draw)


def _show_alone(session: Session, page: str, view: View) -> None:
    st.html(style_sheet(session.settings, taken=0))
    for notice in session.notices:
        say(notice, "notice")
    session.notices = []
    stage(page, view.name, view.draw)
    st.stop()  # The page's script may have more to put under its views.


def _height_taken(session: Session, room: Room | None, has_lead: bool) -> float:
    """Return how much of the chart's height goes to what stands above it, in rem."""
    if room and room.step and room.step.options and (room.is_revealed or room.is_opener(session.badge)):
        return 8
    if room or session.settings.tour:
        return 5.5
    return 2.5 if has_lead else 0


def _arrive(page: str, views: Sequence[View]) -> bool:
    """Follow the address where that is due. Return False while the tab's earlier session is still unknown."""
    is_first_run = "arrival" not in st.session_state
    if is_first_run:
        st.session_state.arrival = (page, views, st.query_params.to_dict())
    first_page, first_views, first_query = st.session_state.arrival
    depends_on_the_tab = first_query.get("data") == UPLOAD or "room" in first_query
    has_answered, must_wait = exchange_tokens(needs_answer=depends_on_the_tab)
    if must_wait:
        return False
    if is_first_run or has_answered:
        follow_address(current_session(), first_page, first_views, first_query)
    elif compat.came_by_back_or_forward():
        follow_address(current_session(), page, views, st.query_params.to_dict())
    return True


def _speak_the_visitors_language(session: Session) -> None:
    session.browser_language = language_for(st.context.locale)
    if session.language != current_language():
        set_language(session.language)
        st.rerun()  # The navigation has been drawn in the other language.


def _send_on_after_upload(session: Session, page: str) -> None:
    if session.has_new_upload and page == "home" and session.workspace.upload:
        session.destination = session.destination or "bias_variance"
    session.has_new_upload = False


def _leave_if_sent(session: Session, page: str) -> None:
    destination = session.destination
    session.destination = None
    if destination is not None and destination != page:
        st.switch_page(script_of(destination))


def _heading(session: Session, page: str, view: View, may_teach: bool) -> None:
    presenting = session.settings.present
    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        st.title(QUESTIONS[page], anchor=False)
        teaching = may_teach and st.button(tr("Teach"), icon=":material/co_present:", type="tertiary")
        sharing = st.button(tr("Share"), icon=":material/qr_code:", type="tertiary")
        st.button(
            tr("Exit") if presenting else tr("Present"),
            icon=":material/close_fullscreen:" if presenting else ":material/open_in_full:",
            type="tertiary",
            on_click=lambda: session.workspace.update(present=not presenting),
        )
        _language_switch(session)
    if teaching:
        teach_dialog(session, page)
    elif sharing:
        share_dialog(session, page, embeddable_controls(draw_scene(session, view.draw)))


def _language_switch(session: Session) -> None:
    """Offer the other languages, each under its own name."""
    for language in LANGUAGES:
        if language != session.language:
            st.button(
                name_of(language),
                icon=":material/translate:",
                type="tertiary",
                on_click=_choose_language,
                args=(session, language),
            )


def _choose_language(session: Session, language: str) -> None:
    session.workspace.update(lang=language)
    set_language(language)


def _open_tab(
    session: Session, page: str, views: Sequence[View], view: View
) -> AbstractContextManager[object]:
    if len(views) == 1:
        return st.container()
    # Views with the same title share a tab, which opens the first of them.
    names: dict[str, str] = {}
    for each in views:
        names.setdefault(shown(each.title), each.name)
    title = shown(view.title)

    def switch(chosen: str) -> None:
        session.workspace.update(view=names[chosen])

    tabs = st.tabs(list(names), **binding(f"tabs-{page}-{session.language}", title, switch))
    return tabs[list(names).index(title)]
