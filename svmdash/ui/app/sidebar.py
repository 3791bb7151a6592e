"""The data picker and the uploader, on every page."""

from functools import partial

from svmdash.data.schema import Kind
from svmdash.data.shapes import SHAPES
from svmdash.io.samples import SAMPLES
from svmdash.studies.plane.projection import MAX_DRAWN_ROWS, REST
from svmdash.ui.app.router import script_of
from svmdash.ui.controls.label import label_menu
from svmdash.ui.controls.widgets import bound, menu, say, uploader
from svmdash.ui.state.saved import receive_table
from svmdash.ui.state.session import Session
from svmdash.ui.state.workspace import Workspace
from svmdash.ui.translating import st
from svmdash.wording import tr, trn

_MAX_NOTES = 3
_SAMPLE_SIZES = {20, 40, 60, 120, 200, 300, 500, 1000, MAX_DRAWN_ROWS}


def table_names(session: Session) -> dict[str, str]:
    """Return the options of the Data menu: the uploads, latest first, and then the samples."""
    names = {each.id: each.original.name for each in reversed(session.uploaded)}
    names |= {name: about.title for name, about in SAMPLES.items()}
    for name, each in session.workspaces.items():
        if each.settings.points and each is not session.workspace:
            names[name] = tr("{table} (edited)", table=names[name])
    return names


def sidebar(session: Session, needs_two_classes: bool) -> None:
    workspace = session.workspace
    menu(tr("Data"), table_names(session), workspace.id, session.choose)
    if workspace.source in SAMPLES:
        say(SAMPLES[workspace.source].shows)
    if workspace.source in SHAPES:
        _shape_controls(workspace)
    else:
        _size_of_table(workspace)
    if workspace.upload:
        _upload_controls(session)
    uploader(
        tr("Upload your own table"),
        "upload",
        partial(receive_table, session),
        help=tr("CSV, Excel, ARFF, LIBSVM, MATLAB and more. It is kept in memory, for you alone."),
    )
    _projection_controls(workspace)
    if needs_two_classes and len(workspace.original.classes) > 2:
        _pair_controls(workspace)


def _size_of_table(workspace: Workspace) -> None:
    data = workspace.original
    rows = trn("{count:,} row", "{count:,} rows", len(data))
    features = trn("{count:,} feature", "{count:,} features", data.features.shape[1])
    classes = trn("{count:,} class", "{count:,} classes", len(data.classes))
    say(tr("{rows} · {features} · {classes}", rows=rows, features=features, classes=classes))


def _upload_controls(session: Session) -> None:
    workspace = session.workspace
    assert workspace.upload
    label_menu(session, workspace.upload, tr("Label"))
    for note in workspace.original.notes[:_MAX_NOTES]:
        say(note)
    st.page_link(script_of("data"), label=tr("See how it was read"), icon=":material/table:")
    with st.popover(tr("Remove this table"), icon=":material/delete:", type="tertiary", key=workspace.id):
        say(tr("The server forgets the file, with your corrections and its results."))
        st.button(tr("Remove it"), on_click=session.remove, args=(workspace,))


def _shape_controls(workspace: Workspace) -> None:
    shape, settings = SHAPES[workspace.source], workspace.settings
    rows = settings.rows or shape.rows
    noise = shape.noise if settings.noise is None else settings.noise
    bound(
        st.select_slider,
        tr("Rows"),
        rows,
        lambda count: workspace.change_rows(rows=count),
        options=sorted({*_SAMPLE_SIZES, rows}),
    )
    bound(
        st.slider,
        tr("Noise"),
        float(noise),
        lambda level: workspace.change_rows(noise=round(level, 2)),
        min_value=0.0,
        max_value=1.5,
        step=0.01,
    )
    st.button(
        tr("Draw new rows"),
        on_click=lambda: workspace.change_rows(seed=workspace.settings.seed + 1),
        icon=":material/casino:",
    )


def _projection_controls(workspace: Workspace) -> None:
    data, settings = workspace.original, workspace.settings
    numbers = dict(enumerate(data.columns_of(Kind.NUMBER, Kind.DATE)))
    if len(numbers) < 2 or data.features.shape[1] == 2:
        return

    def place(x: int | None, y: int | None) -> None:
        if x is not None and x == y:
            x, y = settings.y, settings.x
        workspace.change_rows(x=x, y=y, classes=settings.classes, text=settings.text)

    by_columns = settings.x in numbers and settings.y in numbers and settings.x != settings.y
    projections = {False: tr("Principal components"), True: tr("Two columns")}
    menu(
        tr("2-D view"), projections, by_columns, lambda columns: place(0, 1) if columns else place(None, None)
    )
    if by_columns:
        menu(tr("Across"), numbers, settings.x, lambda x: place(x, settings.y))
        menu(tr("Up"), numbers, settings.y, lambda y: place(settings.x, y))


def _pair_controls(workspace: Workspace) -> None:
    classes = dict(enumerate(workspace.original.classes.tolist()))
    negative, positive = workspace.two_classes
    others = {REST: tr("All the rest")} | {code: name for code, name in classes.items() if code != positive}

    def set_positive(code: int) -> None:
        workspace.update(classes=(positive if code == negative else negative, code))

    menu(tr("Class"), classes, positive, set_positive)
    menu(tr("Against"), others, negative, lambda code: workspace.update(classes=(code, positive)))
