"""What is in this table?"""

from functools import partial

from svmdash.data.leakage import count_duplicate_rows, leak_warning, leaks_to_report
from svmdash.data.schema import Kind
from svmdash.export.csv import csv_bytes
from svmdash.figures.data import balance_figure, spread_figure
from svmdash.figures.plane import plane_figure, row_traces
from svmdash.io.samples import mixed_table
from svmdash.studies.data import column_summary, count_blank_cells, spread_of, with_dates
from svmdash.ui.controls.building import building_controls, offers, with_column_used
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.reading import upload_reading_controls
from svmdash.ui.controls.widgets import download, show_table, uploader
from svmdash.ui.prose import tables as prose
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.saved import receive_table
from svmdash.ui.state.session import Session
from svmdash.ui.state.uploads import Upload
from svmdash.ui.state.workspace import Workspace
from svmdash.ui.translating import shown, st
from svmdash.wording import joined, quoted, tr, trn

_ROWS_SHOWN = 100


def _invitation(session: Session) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        label = tr("This is a sample. Upload a CSV, Excel, ARFF, LIBSVM, MATLAB or Parquet file:")
        uploader(label, "upload-here", partial(receive_table, session))
        download(tr("Download a CSV to try"), "subscribers.csv", lambda: csv_bytes(mixed_table()))


def _details(session: Session) -> None:
    upload = session.workspace.upload
    data = session.workspace.original
    if upload:
        st.subheader(tr("How the file was read"), anchor=False)
        upload_reading_controls(session, upload, "reading")
        building_controls(session, upload, data)
    st.subheader(tr("The first rows"), anchor=False)
    if upload and upload.table is not None:
        show_table(upload.table.frame(_ROWS_SHOWN))
    else:
        features = with_dates(data.features.head(_ROWS_SHOWN), data)
        show_table(data.labels.to_frame().head(_ROWS_SHOWN).join(features))


def overview(workspace: Workspace, scene: Scene) -> None:
    data = workspace.original
    upload = workspace.upload
    session = scene.session
    scene.above.append(partial(offers, session, upload, data) if upload else partial(_invitation, session))
    scene.below.append(partial(_details, session))
    plane = workspace.plane
    figure = plane_figure(plane, row_traces(plane))
    scene.chart("rows", figure, tr("The rows in two dimensions."), tr("2-D view"), 7, "short")
    about = tr("The number of rows in each class.")
    scene.chart("balance", balance_figure(data), about, tr("Class balance"), 5, "short")

    blanks = workspace.results.quick(count_blank_cells, data)
    repeats = workspace.results.quick(count_duplicate_rows, data)
    counts = {
        tr("Rows"): len(data),
        tr("Features"): data.features.shape[1],
        tr("Classes"): len(data.classes),
        tr("Columns left out"): data.extras.shape[1],
        tr("Blank cells"): blanks.total(),
        tr("Duplicate rows"): repeats,
    }
    if data.validation is not None:
        counts[tr("Validation rows")] = len(data.validation)
    scene.readouts = {name: f"{count:,}" for name, count in counts.items()}
    share = data.class_sizes.max() / len(data)
    sentences = [
        tr(
            "The label is **{label}**, and its largest class holds {share:.0%} of the rows.",
            label=quoted(data.labels.name),
            share=share,
        )
    ]
    if blanks[Kind.NUMBER] or blanks[Kind.DATE]:
        sentences.append(tr("A blank number is replaced by the median of the training rows."))
    if blanks[Kind.CATEGORY]:
        sentences.append(tr("Among categories, a blank is a category of its own."))
    if repeats:
        sentences.append(
            trn(
                "**{count:,} row** repeats an earlier one. Copies stay on the same side of every split.",
                "**{count:,} rows** repeat earlier ones. Copies stay on the same side of every split.",
                repeats,
            )
        )
    scene.caption = joined(sentences)
    beside_a_button: set[str] = set()
    if upload:
        beside_a_button.update(special.note for special in data.schema.special)
        beside_a_button.update(map(leak_warning, workspace.results.quick(leaks_to_report, data)))
    scene.notes += [note for note in data.notes if note not in beside_a_button]
    scene.plane_note(plane)
    if upload is None:
        explain(scene, prose.OVERVIEW)


def _column_controls(scene: Scene, upload: Upload, position: int) -> None:
    workspace = scene.workspace
    name, kind = list(workspace.original.kinds.items())[position]

    def adopt(corrected: Upload) -> None:
        scene.session.adopt(corrected)
        workspace.update(column=position)

    def set_kind(text: str) -> None:
        adopt(upload.rebuilt(kinds={**upload.building.get("kinds", {}), name: text}))

    kinds = {each.value: title for each, title in prose.KINDS.items()}
    scene.choice("kind", tr("Kind"), kinds, kind.value, set_kind, menu=True)
    is_allowed = name not in upload.building.get("drop", [])
    scene.switch(
        "dropped",
        tr("Let models use it"),
        is_allowed,
        lambda text: adopt(with_column_used(upload, name, text == "1")),
    )


def columns(workspace: Workspace, scene: Scene) -> None:
    data = workspace.original
    names = list(data.kinds)
    used = data.features.columns
    position = workspace.settings.column
    if position is None or position >= len(names):
        position = names.index(used[-1])
    name = names[position]
    scene.choice(
        "column",
        tr("Column"),
        {str(number): each for number, each in enumerate(names)},
        str(position),
        menu=True,
    )
    if workspace.upload:
        _column_controls(scene, workspace.upload, position)

    summary = workspace.results.quick(column_summary, data)
    headings = {"column": tr("Column"), "kind": tr("Kind"), "used": tr("Used"), "blanks": tr("Blank cells")}
    kinds = [prose.KINDS[kind] for kind in data.kinds.values()]
    uses = [tr("yes") if each else tr("no") for each in summary["used"]]
    scene.below.append(
        lambda: show_table(
            summary.assign(kind=shown(kinds), used=shown(uses)).rename(columns=shown(headings)), len(summary)
        )
    )
    if name in used:
        figure = spread_figure(data, spread_of(data, name))
        scene.chart("spread", figure, tr("The column's values, by class."), size="short")
        scene.caption = tr(
            "The bars count the rows of each class at each value of **{column}**. The less the colours are "
            "mixed, the more this column tells a model by itself.",
            column=quoted(name),
        )
    else:
        scene.chart(
            "spread", None, tr("To use this column, give it another kind or switch it on."), size="short"
        )
        scene.caption = tr("**{column}** is left out.", column=quoted(name))
    scene.readouts = {
        tr("Kind"): prose.KINDS[data.kinds[name]],
        tr("Blank cells"): f"{summary['blanks'].iloc[position]:,}",
    }
    if workspace.upload is None:
        explain(scene, prose.COLUMNS)
