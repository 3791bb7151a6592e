"""The menu that chooses the label column."""

from svmdash.ui.controls.widgets import menu
from svmdash.ui.state.session import Session
from svmdash.ui.state.uploads import Upload


def relabelled(upload: Upload, label: str) -> Upload:
    """Return the upload with another label, which can then have no other role."""
    building = upload.building
    roles = {role: None for role in ("group", "time") if building.get(role) == label}
    drop = [name for name in building.get("drop", []) if name != label]
    return upload.rebuilt(label=label, threshold=None, drop=drop, **roles)


def label_menu(session: Session, upload: Upload, title: str) -> None:
    if upload.table is not None:
        names = {name: name for name in upload.table.columns}
        menu(title, names, upload.label, lambda name: session.adopt(relabelled(upload, name)))
