"""What stands between a page's title and its views: notices, problems, and ways back."""

from svmdash.io.infer.label import ContinuousLabelError
from svmdash.io.limits import MAX_CLASSES
from svmdash.ui.controls.label import label_menu
from svmdash.ui.controls.reading import upload_reading_controls
from svmdash.ui.controls.widgets import say
from svmdash.ui.state.session import Session
from svmdash.ui.state.uploads import Upload
from svmdash.ui.state.workspace import Workspace
from svmdash.ui.translating import st
from svmdash.wording import joined, quoted, tr, trn


def show_messages(session: Session, page: str) -> None:
    for notice in session.notices:
        say(notice, "notice")
    session.notices = []
    if session.draft:
        _draft_problem(session, session.draft)
    workspace = session.workspace
    if workspace.set_aside:
        _edits_set_aside(session)
    if workspace.settings.points and page != "margin":
        _edits_in_use(workspace)


def _draft_problem(session: Session, draft: Upload) -> None:
    """Say why an upload or a correction is not in use, with the quickest ways to put that right."""
    problem = draft.problem
    text = tr(
        "{name}: {problem} The data in use is unchanged.", name=quoted(draft.file.name), problem=str(problem)
    )
    say(text, "problem")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if draft.table is not None:
            with st.container(width=220):
                label_menu(session, draft, tr("Label column"))
        if isinstance(problem, ContinuousLabelError):
            at = st.number_input(tr("Threshold"), value=float(problem.threshold), format="%g", width=150)
            split = {"label": problem.column, "threshold": at}
            st.button(
                tr("Split at the threshold"),
                type="primary",
                on_click=lambda: session.adopt(draft.rebuilt(**split)),
            )
            if problem.distinct <= MAX_CLASSES:
                as_classes = {
                    "label": problem.column,
                    "kinds": {**draft.building.get("kinds", {}), problem.column: "category"},
                }
                st.button(
                    tr("Keep each value as a class"),
                    on_click=lambda: session.adopt(draft.rebuilt(**as_classes)),
                )
        if draft.table is not None and draft.table.looks_transposed:
            st.button(tr("Transpose the table"), on_click=lambda: session.adopt(draft.reread(transpose=True)))
        with st.popover(tr("Read it another way")):
            upload_reading_controls(session, draft, key="draft")
        is_correction = draft.file.id in session.workspaces
        st.button(
            tr("Undo this change") if is_correction else tr("Dismiss"),
            on_click=lambda: setattr(session, "draft", None),
        )


def _edits_set_aside(session: Session) -> None:
    workspace = session.workspace
    with st.container(horizontal=True, vertical_alignment="center"):
        sentences: list[str] = [tr("What you placed by hand was set aside.")]
        if workspace.displaced[-1].rows_version != workspace.rows_version:
            sentences.append(tr("Bringing it back also undoes your later corrections of the table."))
        say(joined(sentences), "notice")
        st.button(tr("Bring it back"), icon=":material/undo:", on_click=session.restore_edits)
        st.button(
            tr("Dismiss"),
            key="dismiss-edits",
            type="tertiary",
            on_click=workspace.displaced.clear,
        )


def _edits_in_use(workspace: Workspace) -> None:
    text: str = trn(
        "This is the 2-D view with {count:,} point edited by hand.",
        "This is the 2-D view with {count:,} points edited by hand.",
        len(workspace.settings.points),
    )
    if not workspace.models_use_edits:
        text = tr(
            "The points that you edited by hand are used in the lessons only. Models use your table as it is."
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        say(text)
        st.button(tr("Use the original"), type="tertiary", on_click=lambda: workspace.update(points=()))
