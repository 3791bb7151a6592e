"""Each guess about a table's label, columns and splits, with a control to correct it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from svmdash.data.dataset import Dataset
from svmdash.data.leakage import leak_warning, leaks_to_report
from svmdash.data.schema import Kind, SpecialReading
from svmdash.export.settings import READING_KEYWORDS
from svmdash.io.choices import overruled
from svmdash.ui.controls.label import label_menu, relabelled
from svmdash.ui.controls.reading import WIDTH
from svmdash.ui.controls.widgets import bound, literal_label, menu, say
from svmdash.ui.state.session import Session
from svmdash.ui.state.uploads import Upload
from svmdash.ui.translating import st
from svmdash.wording import quoted, tr

_MAX_OFFERS = 3
_MAX_SPECIAL_READINGS = 12
_DAY_FIRST = {"": None, "day": True, "month": False}
_DAY_ORDERS = {"": tr("As the dates show"), "day": tr("Day first"), "month": tr("Month first")}


def with_column_used(upload: Upload, name: str, used: bool) -> Upload:
    dropped = [each for each in upload.building.get("drop", []) if each != name]
    return upload.rebuilt(drop=dropped if used else [*dropped, name])


def with_overruled(upload: Upload, special: SpecialReading) -> Upload:
    if special.overrule.keys() <= READING_KEYWORDS:
        return upload.reread(**special.overrule)
    return upload.rebuilt(**overruled(upload.building, special))


def split_options(data: Dataset, role: str) -> tuple[dict[str | bool, str], str | bool]:
    """Return the values that `group` or `time` can take, with their texts, and the one in use."""
    if role == "group":
        return {False: tr("No groups")} | {name: name for name in data.kinds}, data.group or False
    ordered = [
        name for name, kind in data.kinds.items() if kind in (Kind.NUMBER, Kind.DATE) or name == data.time
    ]
    options = {False: tr("None"), True: tr("The order of the file")} | {name: name for name in ordered}
    return options, data.time or data.order is not None


def offers(session: Session, upload: Upload, data: Dataset) -> None:
    """Draw the corrections that are likeliest to be needed, each one click away."""
    schema = data.schema
    if upload.table is not None and upload.table.looks_transposed:
        text = tr("The samples seem to be in the columns of this file, and the measurements in its rows.")
        _offer(session, text, tr("Transpose the table"), lambda: upload.reread(transpose=True))
        return  # The other offers would be about columns that are really samples.
    if schema.label_is_measurement and schema.threshold is None and schema.threshold_offer is not None:
        text = tr(
            "{label} looks like a measurement, and each of its {count} values is now a class of its own.",
            label=quoted(data.labels.name),
            count=len(data.classes),
        )
        action = tr("Split it in two at {threshold:g}", threshold=schema.threshold_offer)
        _offer(
            session,
            text,
            action,
            lambda: upload.rebuilt(label=data.labels.name, threshold=schema.threshold_offer),
        )
    for leak in session.workspace.results.quick(leaks_to_report, data):
        without_it = partial(with_column_used, upload, leak.column, used=False)
        _offer(session, leak_warning(leak), tr("Drop it"), without_it)
    if schema.label_guessed and schema.other_labels:
        with st.container(horizontal=True, vertical_alignment="center"):
            with st.container(width="content"):
                say(
                    tr(
                        "The label was guessed to be {label}. To predict another column, choose it:",
                        label=quoted(data.labels.name),
                    )
                )
            for name in schema.other_labels[:_MAX_OFFERS]:
                st.button(
                    literal_label(name),
                    key=f"label-{name}",
                    on_click=lambda name=name: session.adopt(relabelled(upload, name)),
                )


def _offer(
    session: Session, text: str, action: str, corrected: Callable[..., Upload], tone: Any = "notice"
) -> None:
    words, button = st.columns([4, 1], vertical_alignment="center")
    with words:
        say(text, tone)
    key = f"offer-{hash((text, action))}"
    with button:
        st.button(action, key=key, width="stretch", on_click=lambda: session.adopt(corrected()))


def building_controls(session: Session, upload: Upload, data: Dataset) -> None:
    """Draw the controls for how the cells become a label, features and splits."""

    def correct(**building: Any) -> None:
        session.adopt(upload.rebuilt(**building))

    schema = data.schema
    with st.container(horizontal=True):
        with st.container(width=200):
            label_menu(session, upload, tr("Label to predict"))
        if schema.threshold is not None or schema.threshold_offer is not None:
            bound(
                st.number_input,
                tr("Split the label at"),
                None if schema.threshold is None else float(schema.threshold),
                lambda at: correct(label=data.labels.name, threshold=at),
                placeholder=tr("No split"),
                format="%g",
                width=WIDTH,
                value=None,
            )
        if Kind.DATE in data.kinds.values():
            order = next(
                name for name, value in _DAY_FIRST.items() if value is upload.building.get("dayfirst")
            )
            menu(tr("Dates"), _DAY_ORDERS, order, lambda name: correct(dayfirst=_DAY_FIRST[name]), width=180)
        hint = tr("Rows that share a patient or a customer stay on one side of every split.")
        groups, group = split_options(data, "group")
        menu(tr("Keep together"), groups, group, lambda name: correct(group=name), width=180, help=hint)
        hint = tr("Rows in time order are split into blocks, and the last block is the test part.")
        orders, time = split_options(data, "time")
        menu(tr("Time order"), orders, time, lambda name: correct(time=name), width=200, help=hint)
    if session.draft and session.draft.file is upload.file:
        say(str(session.draft.problem), "notice")  # The top of the page, which also says so, is out of sight.
    for special in schema.special[:_MAX_SPECIAL_READINGS]:
        _offer(
            session,
            special.note,
            special.alternative,
            lambda special=special: with_overruled(upload, special),
            tone="note",
        )
    if upload.building or upload.reading:
        st.button(
            tr("Undo all my corrections"),
            type="tertiary",
            icon=":material/undo:",
            on_click=lambda: session.adopt(Upload(upload.file).reread()),
        )
