"""A sample that stands in where a view cannot use the visitor's table."""

from svmdash.data.dataset import Dataset
from svmdash.io.samples import SAMPLES, sample
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import joined, tr


def stand_in(workspace: Workspace, scene: Scene, name: str, why: str) -> Dataset:
    """Return a sample, and say why the view shows it. `why` is a whole sentence."""
    if workspace.source != name:
        scene.notes.append(joined([why, tr("This view shows the {name} sample.", name=SAMPLES[name].title)]))
    return workspace.results.quick(sample, name)
