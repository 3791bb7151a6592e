"""The views of each page, and which of them a visitor has open."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location

from svmdash.ui.app.router import script_of
from svmdash.ui.stage.scene import Draw
from svmdash.ui.state.session import Session


@dataclass(frozen=True)
class View:
    name: str
    title: str
    draw: Draw
    sample: str = "moons"
    """This is shown until the visitor chooses data."""
    two_classes: bool = False


@cache
def views_of(page: str) -> Sequence[View]:
    """Return the views that a page's script lists, without showing the page."""
    spec = spec_from_file_location(page, script_of(page))
    assert spec and spec.loader
    script = module_from_spec(spec)
    spec.loader.exec_module(script)
    return script.VIEWS


def view_named(views: Sequence[View], name: str | None) -> View:
    return next((each for each in views if each.name == name), views[0])


def open_view(session: Session, views: Sequence[View]) -> View:
    """Return the view that the settings name, with its sample in place if no data has been chosen."""
    view = view_named(views, session.settings.view)
    session.workspace.update(view=None if view is views[0] else view.name)
    session.suggest(view.sample)
    return view
