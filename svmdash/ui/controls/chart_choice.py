"""The choice among the views of the Kernels page that share a tab."""

from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.settings import read_setting
from svmdash.wording import tr

_GROUPS = (
    {"landmarks": tr("A few"), "every_row": tr("Every row"), "gram": tr("Gram matrix")},
    {"lift": tr("Lift to 3-D"), "terms": tr("Polynomial terms")},
    {"histograms": tr("Histograms"), "strings": tr("Strings")},
)


def chart_choice(scene: Scene, current: str) -> None:
    def open_view(name: str) -> None:
        scene.workspace.update(view=read_setting("view", name))
        scene.session.destination = "kernels"  # The whole page is then drawn again, and not the stage alone.

    group = next(each for each in _GROUPS if current in each)
    scene.choice("view", tr("Show"), group, current, open_view)
