"""Training rows as landmarks, beside the kernel SVM."""

from svmdash.errors import InputError
from svmdash.figures.kernels.every_row import count_figure, lecture_figure
from svmdash.figures.plane import boundary_figure
from svmdash.studies.kernels.every_row import (
    MIN_LANDMARKS,
    HeldFit,
    Holdout,
    kernel_model,
    lecture_model,
    lecture_scores,
)
from svmdash.ui.controls.chart_choice import chart_choice
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.plane import prepare, sigma_slider, unfinished
from svmdash.ui.prose import kernels as prose
from svmdash.ui.stage.formula import Formula
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import joined, tr


def every_row(workspace: Workspace, scene: Scene) -> None:
    chart_choice(scene, "every_row")
    holdout = workspace.results.quick(Holdout.of, workspace.pair)
    training = holdout.training
    m = len(training)
    count = min(workspace.settings.count, m)
    scene.slider("count", tr("Landmarks"), (min(MIN_LANDMARKS, m - 1), m), count, whole=True)
    scene.button(tr("Use every row"), lambda: workspace.update(count=m), count < m)
    C = scene.C()
    sigma = sigma_slider(scene, training)
    if not len(holdout.validation):
        raise InputError(tr("There are too few rows to keep some for validation. Add rows."))
    prepare(scene, training)
    lecture = lecture_model(holdout, count, sigma, C)
    kernel = kernel_model(holdout, sigma, C)

    figure = lecture_figure(training, lecture.boundary, holdout.candidates[:count])
    scene.chart("lecture", figure, tr("A linear SVM on landmark features."), tr("Landmark model"), 6)
    figure = boundary_figure(training, kernel.boundary, shrink=0.85)
    scene.chart("kernel", figure, tr("The kernel SVM on the same rows."), tr("Kernel SVM"), 6)
    # The curve takes a dozen fits, so while a slider moves the last one stays up.
    key = ("scores by count", training.digest)
    if not scene.session.moving or key not in workspace.scratch:
        counts, scores = workspace.results.quick(lecture_scores, holdout, sigma, C)
        workspace.scratch[key] = count_figure(counts, scores, count, lecture, kernel)
    scene.chart(
        "counts",
        workspace.scratch[key],
        tr("Validation accuracy by the number of landmarks."),
        tr("Do more landmarks help?"),
        size="more",
    )

    scene.readouts = {
        tr("Landmark model's score"): f"{lecture.score:.3f}",
        tr("Its weights"): f"{lecture.weights:,}",
    }
    summary = tr(
        "With **{count:,} of the {total:,} training rows** as landmarks, the accuracy on {held:,} "
        "validation rows is {score:.3f}.",
        count=count,
        total=m,
        held=len(holdout.validation),
        score=lecture.score,
    )
    comparison = unfinished(C)
    if kernel.boundary.finished:
        scene.readouts[tr("Kernel SVM's score")] = f"{kernel.score:.3f}"
        scene.readouts[tr("Its support vectors")] = f"{kernel.weights:,}"
        comparison = tr(
            "The kernel SVM scores {score:.3f}, and needs {count:,} of the rows as support vectors.",
            score=kernel.score,
            count=kernel.weights,
        )
    scene.caption = joined([summary, comparison])
    explain(
        scene,
        prose.EVERY_ROW,
        Formula(tr("The decision score of both models"), "z = θ₀ + Σ θⱼ exp(−[‖x − lⱼ‖²]/[2σ²])"),
        Formula(tr("The landmark model's objective"), "C Σ cost + ½ θᵀθ"),
        Formula(tr("The kernel SVM's objective, where K is the Gram matrix"), "C Σ cost + ½ θᵀKθ"),
        _accuracy_formula(holdout, lecture),
    )


def _accuracy_formula(holdout: Holdout, fit: HeldFit) -> Formula:
    title = tr("The landmark model's score: correct validation rows, divided by all of them")
    return Formula(title, tr("accuracy"), f"[{fit.correct}]/[{len(holdout.validation)}]", f"{fit.score:.3f}")
