"""Every kernel, side by side."""

from svmdash.figures.kernels.gallery import thumbnail
from svmdash.studies.kernels import gallery as study
from svmdash.svm.kernels import Kernel
from svmdash.tuning.metrics import METRICS
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.text_column import choose_text
from svmdash.ui.prose import kernels as prose
from svmdash.ui.stage.formula import Formula
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.tuning import Tuning
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import comma_separated, tr

_TYPESET = {
    "gaussian": "exp(−[‖x − x′‖²]/[2σ²])",
    "polynomial": "([x · x′]/[n] + 1)ᵈ",
    "laplacian": "exp(−[Σ |xⱼ − x′ⱼ|]/[σ])",
    "chi2": "exp(−[1]/[2σ²] Σ [(xⱼ − x′ⱼ)²]/[xⱼ + x′ⱼ])",
}
_COSINE = "[x · x′]/[‖x‖ × ‖x′‖]"


def gallery(workspace: Workspace, scene: Scene) -> None:
    tuning = Tuning(workspace)
    settings = workspace.settings
    train = tuning.train
    shown = workspace.results.background(
        tr("Tuning each kernel"),
        study.gallery,
        train,
        workspace.plane,
        tuning.metric,
        text=choose_text(scene, train),
        scaling=None if settings.scaling == "auto" else settings.scaling,
        class_weight=None if settings.weights == "none" else settings.weights,
    )
    for result in shown.results:
        about = tr("The boundary of the tuned model.")
        if result.boundary is None:
            about = tr("The validation rows, with a ring around each that the tuned model predicted wrongly.")
        title = tr("{kernel} · {score:.3f}", kernel=result.kernel.title, score=result.score)
        footer = tr(
            "{settings} · {share:.0%} support vectors",
            settings=result.grid.name_of(result.grid.best_cell),
            share=result.grid.support_share[result.grid.best_cell],
        )
        span = 3 if len(shown.results) > 6 else 4
        scene.chart(result.kernel.name, thumbnail(result), about, title, span, "tile", footer=footer)
    scene.caption = _verdict(shown, METRICS[tuning.metric])
    scene.notes += _notes(shown, len(train))
    if settings.scaling != "auto":
        scene.notes.append(
            tr("The scaling that you chose is used for each kernel that can take negative numbers.")
        )
    explain(scene, prose.GALLERY, *(_formula(result.kernel) for result in shown.results))


def _verdict(shown: study.Gallery, metric: str) -> str:
    if len(shown.leaders) > 1:
        return tr(
            "**{count} kernels tie**: {names}. Each is within one standard error ({error:.3f}) of the top "
            "validation {metric}, {score:.3f}.",
            count=len(shown.leaders),
            names=comma_separated([result.kernel.title for result in shown.leaders]),
            error=shown.standard_error,
            metric=metric,
            score=shown.top.score,
        )
    return tr(
        "**{name}** is the best kernel here. No other is within one standard error ({error:.3f}) of its "
        "validation {metric}, {score:.3f}.",
        name=shown.top.kernel.title,
        error=shown.standard_error,
        metric=metric,
        score=shown.top.score,
    )


def _notes(shown: study.Gallery, training_rows: int) -> list[str]:
    notes: list[str] = []
    ringed = [result for result in shown.results if result.boundary is None]
    if ringed:
        notes.append(
            tr(
                "A picture with no boundary shows the scored model's own out-of-fold results: a ring marks "
                "each row that it predicted wrongly. The axes only place the rows, and do not limit the "
                "model."
            )
        )
    if shown.rows < training_rows:
        notes.append(
            tr(
                "Each kernel is tuned on a sample of {count:,} of the {total:,} training rows.",
                count=shown.rows,
                total=training_rows,
            )
        )
    else:
        notes.append(tr("Each kernel is tuned on the same {count:,} training rows.", count=shown.rows))
    if shown.without_input:
        names = comma_separated([kernel.title for kernel in shown.without_input])
        notes.append(tr("This table has no column that these kernels can read: {names}.", names=names))
    for kernel, error in shown.errors:
        notes.append(tr("{kernel} is not shown. {reason}", kernel=kernel.title, reason=str(error)))
    return notes


def _formula(kernel: Kernel) -> Formula:
    if kernel.reads_text:
        title = tr("{kernel}: the {meaning}", kernel=kernel.title, meaning=kernel.formula)
        return Formula(title, f"k(x, x′) = {_COSINE}")
    return Formula(kernel.title, f"k(x, x′) = {_TYPESET.get(kernel.name, kernel.formula)}")
