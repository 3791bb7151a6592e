"""A sample that stands in where a view cannot use the visitor's table."""

from svmdash.data.dataset import Dataset
from svmdash.io.samples import SAMPLES, sample
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.session import Session


def stand_in(session: Session, scene: Scene, name: str, why: str) -> Dataset:
    if session.source != name:
        scene.notes.append(f"The current data {why}, so this view shows the {SAMPLES[name].title} sample.")
    return session.cached(("sample", name, ()), lambda: sample(name))
