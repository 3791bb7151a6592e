"""Every kernel, side by side."""

import numpy as np

from svmdash.figures.plane import thumbnail
from svmdash.studies.kernels import gallery as results
from svmdash.tuning.metrics import METRICS
from svmdash.ui.stage.numbers import bold
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.tuning import Tuning
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import counted, tr


def gallery(workspace: Workspace, scene: Scene) -> None:
    tuning = Tuning(workspace)
    train, metric, plane = tuning.train, tuning.metric, workspace.plane.at_most(500)
    shown = workspace.results.background(tr("Tuning"), results.gallery, train, plane, metric)
    for each in shown:
        figure = thumbnail(*each.picture) if each.picture else None
        about = each.refusal or (
            "Its boundary." if figure else "It reads text, so it has no boundary on a plane."
        )
        title = each.kernel.title + ("" if each.refusal else f" · {each.score:.3f}")
        footer = (
            f"k = {each.kernel.formula}"
            if each.refusal
            else f"{each.settings} · {counted(each.support_vectors, 'support vector')}"
        )
        scene.chart(each.kernel.name, figure, about, title, 4, "tile", footer=footer)
    best = max(shown, key=lambda each: np.nan_to_num(each.score))
    scene.caption = (
        f"Each kernel is tuned by 5-fold validation on {min(len(train), results.MAX_ROWS):,} training "
        f"rows. The {bold(best.kernel.title.lower())} kernel has the top {METRICS[metric]}, {best.score:.3f}."
    )
    scene.plane_note(plane)
