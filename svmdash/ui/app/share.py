"""A link, a QR code and an iframe for the current picture."""

import html
from collections.abc import Mapping
from dataclasses import replace

from svmdash.ui.app.links import link_to, show_link, show_qr_code, warn_if_private
from svmdash.ui.app.pages import QUESTIONS
from svmdash.ui.classroom.shelf import draft_of
from svmdash.ui.controls.widgets import say
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.address import MAX_LINK_CHARACTERS, query_of
from svmdash.ui.state.session import Session
from svmdash.ui.state.setting_groups.frame import MAX_KEPT_CONTROLS
from svmdash.ui.state.settings import Settings, to_query
from svmdash.ui.translating import shown, st
from svmdash.wording import tr

_FRAME_HEIGHT = 620


def embeddable_controls(scene: Scene) -> dict[str, str]:
    """Return the labels of the controls that a link may name, by their names."""
    # The menus of a second file are named after its labels, which no link may hold.
    private = tuple(f"{slot} " for slot in scene.workspace.second_files)
    return {each.name: each.label for each in scene.controls if not each.name.startswith(private)}


def share_dialog(session: Session, page: str, controls: Mapping[str, str]) -> None:
    """Show the ways to share. `controls` has the label of each of the view's controls, by its name."""
    st.dialog(tr("Share this picture"))(_ways_to_share)(session, page, shown(controls))


def _ways_to_share(session: Session, page: str, controls: Mapping[str, str]) -> None:
    settings = replace(session.settings, data=session.workspace.source, present=False, room=None)
    if settings.tour is None or draft_of(session.badge).steps:
        # Other people have no such step.
        settings = replace(settings, tour=None, explained=False)
    link_tab, frame_tab = st.tabs(shown([tr("Link"), tr("Embed in a page")]), key="share", on_change="rerun")
    if frame_tab.open:
        with frame_tab:
            _offer_frame(page, settings, controls)
    else:
        with link_tab:
            link = link_to(page, query_of(settings))
            show_qr_code(link)
            show_link(link, key="link")
    if session.workspace.upload:
        say(
            tr("This link holds your settings only. Whoever opens it sees a sample in place of your file."),
            "notice",
        )
    if query_of(settings) != to_query(settings):
        say(tr("The edited points or typed strings are too long for a link, and are left out."), "notice")
    warn_if_private()
    say(
        tr(
            "A link brings back the page, view, sample, settings and hand-edited points, in at most "
            "{count:,} characters. It never holds an upload's rows, column names or labels.",
            count=MAX_LINK_CHARACTERS,
        )
    )


def _offer_frame(page: str, settings: Settings, controls: Mapping[str, str]) -> None:
    say(tr("This shows the view alone on a course page, with the controls that you choose."))
    names = list(controls)
    has_too_many = len(names) > MAX_KEPT_CONTROLS
    chosen = st.multiselect(
        tr("Controls"),
        names,
        default=names[:MAX_KEPT_CONTROLS],
        format_func=controls.__getitem__,
        max_selections=MAX_KEPT_CONTROLS if has_too_many else None,
    )
    if has_too_many:
        say(tr("An embedded view can keep at most {count} controls.", count=MAX_KEPT_CONTROLS))
    settings = replace(settings, alone=True, controls=tuple(chosen), tour=None, explained=False)
    # Community Cloud lets another site frame an app only with Streamlit's own parameter.
    link = link_to(page, query_of(settings) | {"embed": "true"})
    frame = (
        f'<iframe src="{html.escape(link)}" title="{html.escape(shown(QUESTIONS[page]))}" '
        f'width="100%" height="{_FRAME_HEIGHT}" style="border: 0" loading="lazy"></iframe>'
    )
    show_link(frame, key="frame")
