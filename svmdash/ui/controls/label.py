"""The menu that chooses the label column."""

from svmdash.ui.controls.widgets import menu
from svmdash.ui.state.session import Session
from svmdash.ui.state.uploads import Upload


def label_menu(session: Session, upload: Upload, title: str) -> None:
    def relabel(name: str) -> None:
        building = upload.building
        drop = [each for each in building.get("drop", []) if each != name]
        group = None if building.get("group") == name else building.get("group")
        session.adopt(upload.rebuilt(label=name, threshold=None, drop=drop, group=group))

    if upload.table is not None:
        menu(title, {name: name for name in upload.table.columns}, upload.label, relabel)
