"""The less common settings of a sweep."""

from functools import partial

import streamlit as st

from svmdash.errors import InputError
from svmdash.ui.controls.widgets import bound, menu
from svmdash.ui.state.session import Session
from svmdash.ui.state.settings import UPLOAD, read_setting

_SCALINGS = {"auto": "To suit the kernel", "standard": "Standard", "minmax": "Min-max", "none": "None"}
_WEIGHTS = {"auto": "Balanced if needed", "balanced": "Balanced", "none": "None"}


def _set(session: Session, name: str, value: object) -> None:
    session.update(**{name: value})


def _set_range(session: Session, name: str, text: str) -> None:
    ends = "_".join(text.replace("to", " ").replace(", ", " ").split())
    try:
        session.update(**{name: read_setting(name, ends) if ends else None})
    except InputError:
        session.notices.append(
            "A range is two numbers greater than 0, the smaller first, such as 0.01 to 1000."
        )


def grid_settings(session: Session) -> None:
    settings = session.settings
    panel = st.expander("Grid settings", icon=":material/tune:", key="grid-settings", on_change="rerun")
    if not panel.open:
        return
    first, second, third = panel.columns(3)
    with first:
        for name, label in (("C_range", "Range of C"), ("sigma_range", "Range of σ")):
            text = "{:g} to {:g}".format(*ends) if (ends := getattr(settings, name)) else ""
            bound(
                st.text_input,
                label,
                text,
                partial(_set_range, session, name),
                placeholder="automatic, or 0.1 to 100",
            )
        bound(
            st.toggle,
            "Shuffle the labels",
            settings.shuffled,
            partial(_set, session, "shuffled"),
            help="What luck alone looks like.",
        )
    with second:
        for name, label, low, high in (("size", "Values on each axis", 3, 21), ("folds", "Folds", 2, 10)):
            bound(
                st.slider,
                label,
                getattr(settings, name),
                partial(_set, session, name),
                min_value=low,
                max_value=high,
            )
    with third:
        menu(
            "Scaling",
            _SCALINGS,
            settings.scaling,
            lambda name: session.update(scaling=name, sigma=None, sigma_range=None),
        )
        menu("Class weights", _WEIGHTS, settings.weights, partial(_set, session, "weights"))
        if session.source == UPLOAD and (upload := session.upload) and upload.data is not None:
            names = {"": "No groups"} | {name: name for name in upload.data.kinds}
            hint = "Rows that share a patient or a site stay on one side of every split."
            menu(
                "Keep together",
                names,
                upload.data.group or "",
                lambda name: session.adopt(upload.rebuilt(group=name or None)),
                help=hint,
            )
