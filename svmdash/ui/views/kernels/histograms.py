"""The kernels that compare two histograms."""

from svmdash.data.schema import Kind
from svmdash.figures.kernels import bins_figure
from svmdash.figures.theme import ACCENT
from svmdash.studies.kernels.similarity import bin_by_bin
from svmdash.svm.kernels import KERNELS
from svmdash.ui.controls.stand_in import stand_in
from svmdash.ui.stage.numbers import bold, number
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.results import need_solver
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import tr

_MIN_BINS, _MAX_BINS = 8, 500


def histograms(workspace: Workspace, scene: Scene) -> None:
    data, settings = workspace.data, workspace.settings
    numbers = data.features[data.columns_of(Kind.NUMBER)]
    is_own = _MIN_BINS <= numbers.shape[1] <= _MAX_BINS and not (numbers < 0).any(axis=None)
    if not is_own:
        data = stand_in(workspace, scene, "digits", tr("The current data is not a set of counts."))
        numbers = data.features
    as_image = not is_own or workspace.source == "digits"
    kernel = KERNELS[
        scene.choice(
            "bins", "Kernel", {name: KERNELS[name].title for name in ("intersection", "chi2")}, settings.bins
        )
    ]
    rows = [
        int(
            scene.slider(
                name, label, (1, len(data)), min(getattr(settings, name) or default, len(data)), 1, whole=True
            )
        )
        - 1
        for name, label, default in (("row", "First row", 4), ("other_row", "Second row", 9))
    ]
    sigma = scene.sigma(2) if kernel.axis else 1
    need_solver()
    low, span = numbers.min(), numbers.max() - numbers.min()
    first, second = ((numbers.iloc[rows] - low) / span).fillna(0).to_numpy()
    similarity = bin_by_bin(kernel, first, second, sigma)
    for name, row, values in zip(("first", "second"), rows, (first, second), strict=True):
        title = f"Row {row + 1}: class {data.labels.iloc[row]}"
        scene.chart(name, bins_figure(values, 1, as_image), "One row's bins.", title, 4, "tile")
    title, total = (
        ("What each bin adds to χ²" if kernel.axis else "What each bin adds: the smaller"),
        similarity.parts.sum(),
    )
    scene.chart(
        "parts", bins_figure(similarity.parts.to_numpy(), 1, as_image, ACCENT), title, title, 4, "tile"
    )
    scene.readouts = {"Sum over bins": number(total), "Similarity k": number(similarity.value)}
    scene.formulas = [f"k = {kernel.formula} = {bold(number(similarity.value))}"]
    scene.caption = (
        "A difference counts for more in a faint bin than in a full one. The sum is a distance, which σ "
        "turns into a similarity."
        if kernel.axis
        else "Two histograms are as alike as the ink that they share. Pick two rows of one class, and the "
        "overlap grows."
    ) + " Bins are scaled to [0, 1], as neither kernel can take a negative value."
