"""What is in this table?"""

import streamlit as st

from svmdash.data.dataset import Dataset
from svmdash.data.leakage import count_duplicate_rows, find_leaking_columns
from svmdash.data.schema import Kind
from svmdash.export.csv import csv_bytes
from svmdash.figures.data import balance_figure, spread_figure
from svmdash.figures.plane import plane_figure, row_traces
from svmdash.io.samples import mixed_table
from svmdash.studies.data import column_summary, count_blank_cells, spread_of
from svmdash.ui.controls.reading import building_controls, reading_controls
from svmdash.ui.controls.widgets import download, say, show_table, uploader
from svmdash.ui.stage.numbers import bold
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.session import Session
from svmdash.ui.state.uploads import Upload
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import counted, quoted, tr

_MAX_LEAKING_COLUMNS = 3


def _set_used(session: Session, upload: Upload, name: str, used: bool) -> None:
    dropped = [each for each in upload.building.get("drop", []) if each != name]
    session.adopt(upload.rebuilt(drop=dropped if used else [*dropped, name]))


def _leaking_columns(session: Session, upload: Upload, data: Dataset) -> None:
    found = session.workspace.results.quick(find_leaking_columns, data)
    for number, each in enumerate(found[:_MAX_LEAKING_COLUMNS] if data.features.shape[1] > 1 else []):
        with st.container(horizontal=True, vertical_alignment="center"):
            say(
                f"{quoted(each.column)} alone predicts the label {each.score:.0%} of the time. If it would "
                "not be known when you need a prediction, it gives the answer away.",
                "notice",
            )
            st.button(
                "Drop it",
                key=f"drop-{number}",
                on_click=_set_used,
                args=(session, upload, each.column, False),
            )


def _invitation(session: Session) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        uploader(
            "This is a sample. Drop in your own CSV, TSV, text or Excel file:", "upload-here", session.receive
        )
        download("Download a CSV to try", "subscribers.csv", lambda: csv_bytes(mixed_table()))


def _details(session: Session, data: Dataset) -> None:
    upload = session.workspace.upload
    if upload:
        st.subheader(tr("How the file was read"), anchor=False)
        reading_controls(session, upload)
        building_controls(session, upload, data)
    st.subheader(tr("The first rows"), anchor=False)
    if upload and upload.table is not None:
        show_table(upload.table.frame(100))
    else:
        show_table(data.labels.to_frame().head(100).join(data.features.head(100)))


def overview(workspace: Workspace, scene: Scene) -> None:
    data, upload, plane = workspace.original, workspace.upload, workspace.plane
    scene.above.append(
        (lambda: _leaking_columns(scene.session, upload, data))
        if upload
        else lambda: _invitation(scene.session)
    )
    scene.below.append(lambda: _details(scene.session, data))
    scene.chart(
        "rows", plane_figure(plane, row_traces(plane)), "The rows in two dimensions.", "2-D view", 7, "short"
    )
    scene.chart(
        "balance", balance_figure(data), "The number of rows in each class.", "Class balance", 5, "short"
    )
    blanks = workspace.results.quick(count_blank_cells, data)
    repeats = workspace.results.quick(count_duplicate_rows, data)
    counts = {"Rows": len(data), "Features": data.features.shape[1], "Classes": len(data.classes)}
    counts |= {"Columns left out": data.extras.shape[1], "Blank cells": blanks, "Duplicate rows": repeats}
    scene.readouts = {name: f"{count:,}" for name, count in counts.items()}
    scene.caption = (
        f"The label is {bold(quoted(data.labels.name))}, and its largest class holds "
        f"{data.class_sizes.max() / len(data):.0%} of the rows."
        + " Blank numbers will take the training rows' median."
        * bool(blanks)
        + f" {bold(counted(repeats, 'row'))} repeat earlier ones; splits keep copies together, so that they "
        "cannot flatter a score." * bool(repeats)
    )
    scene.notes += data.notes
    scene.plane_note(plane)


def columns(workspace: Workspace, scene: Scene) -> None:
    data, upload = workspace.original, workspace.upload
    names, used = list(data.kinds), data.features.columns
    position = workspace.settings.column
    position = position if position is not None and position < len(names) else names.index(used[-1])
    name, kind = names[position], data.kinds[names[position]]
    scene.choice(
        "column", "Column", {str(number): each for number, each in enumerate(names)}, str(position), menu=True
    )
    if upload:

        def set_kind(text: str) -> None:
            scene.session.adopt(upload.rebuilt(kinds=upload.building.get("kinds", {}) | {name: text}))
            workspace.update(column=position)

        def set_used(text: str) -> None:
            _set_used(scene.session, upload, name, text == "1")
            workspace.update(column=position)

        scene.choice(
            "kind", "Kind", {each.value: each.value for each in Kind}, kind.value, set_kind, menu=True
        )
        scene.switch("dropped", "Let models use it", name not in upload.building.get("drop", []), set_used)
    summary = workspace.results.quick(column_summary, data)
    scene.below.append(lambda: show_table(summary, len(summary)))
    figure = spread_figure(data, spread_of(data, name)) if name in used else None
    about = (
        "The column's values, by class."
        if figure
        else "This column is left out. Give it another kind, or switch it on, to use it."
    )
    scene.chart("spread", figure, about, size="short")
    scene.readouts = {"Kind": kind.value, "Blank cells": f"{summary['blank cells'].iloc[position]:,}"}
    scene.caption = (
        f"{bold(quoted(name))} by class. The less the colours overlap, the more this column tells a model by "
        "itself."
    )
