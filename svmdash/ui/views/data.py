"""What is in this table?"""

import streamlit as st

from svmdash.data.dataset import Dataset, Kind
from svmdash.data.leakage import count_duplicate_rows, find_giveaways
from svmdash.export.csv import csv_bytes
from svmdash.figures.data import balance_figure, spread_figure
from svmdash.figures.plane import plane_figure, row_traces
from svmdash.io.samples import mixed_table
from svmdash.studies.data import column_summary, spread_of
from svmdash.ui.controls.reading import reading_controls
from svmdash.ui.controls.widgets import download, say, show_table
from svmdash.ui.stage.scene import Scene, bold
from svmdash.ui.state.session import Visit
from svmdash.ui.state.settings import UPLOAD
from svmdash.ui.state.uploads import Upload, uploader
from svmdash.wording import counted, quoted

_MOST_GIVEAWAYS = 3


def _own_upload(visit: Visit) -> Upload | None:
    return visit.upload if visit.source == UPLOAD else None


def _set_used(visit: Visit, upload: Upload, name: str, used: bool) -> None:
    dropped = [each for each in upload.building.get("drop", []) if each != name]
    visit.adopt(upload.rebuilt(drop=dropped if used else [*dropped, name]))


def _giveaways(visit: Visit, upload: Upload, data: Dataset) -> None:
    found = visit.cached(("giveaways", data.digest), lambda: find_giveaways(data))
    for number, each in enumerate(found[:_MOST_GIVEAWAYS] if data.features.shape[1] > 1 else []):
        with st.container(horizontal=True, vertical_alignment="center"):
            say(
                f"{quoted(each.column)} alone predicts the label {each.score:.0%} of the time. If it would "
                "not be known when you need a prediction, it gives the answer away.",
                "notice",
            )
            st.button(
                "Drop it", key=f"drop-{number}", on_click=_set_used, args=(visit, upload, each.column, False)
            )


def _invitation(visit: Visit) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        uploader(
            "This is a sample. Drop in your own CSV, TSV, text or Excel file:", "upload-here", visit.receive
        )
        download("Download a CSV to try", "subscribers.csv", lambda: csv_bytes(mixed_table()))


def _details(visit: Visit, data: Dataset) -> None:
    draft = visit.draft if visit.draft and (visit.source == UPLOAD or visit.draft.problem) else None
    if draft:
        st.subheader("How the file was read", anchor=False)
        reading_controls(visit, draft)
    st.subheader("The first rows", anchor=False)
    if draft is None:
        show_table(data.labels.to_frame().head(100).join(data.features.head(100)))
    elif draft.table is not None:
        show_table(draft.table.frame(100))


def overview(visit: Visit, scene: Scene) -> None:
    data, upload, plane = visit.original, _own_upload(visit), visit.plane
    scene.above.append((lambda: _giveaways(visit, upload, data)) if upload else lambda: _invitation(visit))
    scene.below.append(lambda: _details(visit, data))
    scene.chart(
        "rows", plane_figure(plane, row_traces(plane)), "The rows in two dimensions.", "2-D view", 7, "short"
    )
    scene.chart(
        "balance", balance_figure(data), "The number of rows in each class.", "Class balance", 5, "short"
    )
    blanks, repeats = visit.cached(
        ("counts", data.digest),
        lambda: (int(data.features.isna().to_numpy().sum()), count_duplicate_rows(data)),
    )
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


def columns(visit: Visit, scene: Scene) -> None:
    data, upload = visit.original, _own_upload(visit)
    names, used = list(data.kinds), data.features.columns
    position = visit.settings.column
    position = position if position is not None and position < len(names) else names.index(used[-1])
    name, kind = names[position], data.kinds[names[position]]
    scene.choice(
        "column", "Column", {str(number): each for number, each in enumerate(names)}, str(position), menu=True
    )
    if upload:

        def set_kind(text: str) -> None:
            visit.adopt(upload.rebuilt(kinds=upload.building.get("kinds", {}) | {name: text}))
            visit.update(column=position)

        def set_used(text: str) -> None:
            _set_used(visit, upload, name, text == "1")
            visit.update(column=position)

        scene.choice(
            "kind", "Kind", {each.value: each.value for each in Kind}, kind.value, set_kind, menu=True
        )
        scene.switch("dropped", "Let models use it", name not in upload.building.get("drop", []), set_used)
    summary = visit.cached(("columns", data.digest, tuple(data.kinds.values())), lambda: column_summary(data))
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
