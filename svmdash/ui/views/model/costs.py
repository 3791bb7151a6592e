"""What does each mistake cost, and where should the threshold be?"""

from functools import partial

import numpy as np

from svmdash.export.report.sentences import amount, on_consequences, on_scored_rows
from svmdash.figures.confusion import confusion_figure
from svmdash.figures.model.costs import cost_figure, gains_figure, reliability_figure
from svmdash.figures.theme import Figure
from svmdash.models.out_of_fold import OutOfFold
from svmdash.studies.model.decision import Consequences, Decision, consequences, gains
from svmdash.ui.controls.chosen_model import name_chosen_model, positive_menu
from svmdash.ui.controls.explaining import explain
from svmdash.ui.prose import deciding as prose
from svmdash.ui.stage.encoding import marks_at
from svmdash.ui.stage.formula import Formula, worked
from svmdash.ui.stage.parts import Gesture
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.settings import read_setting
from svmdash.ui.state.tuning import Tuning
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import quoted, tr

_MAX_UNFOLDED_CLASSES = 4
_THRESHOLDS = (0.01, 0.99)


def costs(workspace: Workspace, scene: Scene) -> None:
    tuning = Tuning(workspace)
    decision = tuning.decision
    positive_menu(tuning, scene)
    _cost_entries(tuning, scene)
    scored = tuning.analysis.scored(tuning.train)
    found = consequences(scored, decision)
    if found.threshold is not None:
        scene.slider(
            "threshold",
            tr("Threshold"),
            _THRESHOLDS,
            round(found.threshold, 4),
            0.01,
            on=partial(_set_threshold, workspace, decision),
        )
    scene.button(tr("Reset"), lambda: workspace.update(costs=None, threshold=None), decision.is_set)
    if decision.threshold is not None and decision.costs is not None:
        scene.button(tr("Follow the costs"), lambda: workspace.update(threshold=None))
    name_chosen_model(tuning, scene)

    _charts(workspace, scene, scored, decision, found)
    scene.readouts = {
        tr("Total cost"): amount(found.outcome.total_cost),
        tr("With the SVM's own rule"): amount(found.svm_cost),
        tr("With no model"): amount(found.outcome.cost_without_model),
        tr("Recall"): f"{found.found / max(found.positives, 1):.3f}",
        tr("Precision"): f"{found.found / found.flagged:.3f}" if found.flagged else "–",
    }
    scene.caption = on_consequences(scored, decision, found)
    scene.notes.insert(0, on_scored_rows(scored))
    explain(scene, prose.COSTS, *_formulas(decision))


def _set_threshold(workspace: Workspace, decision: Decision, text: str) -> None:
    """Store the class with the threshold, as the rarer class can change with the split."""
    workspace.update(threshold=read_setting("threshold", text, tr("Threshold")), positive=decision.positive)


def _cost_entries(tuning: Tuning, scene: Scene) -> None:
    classes = tuning.train.classes

    def set_cost(code: int, text: str) -> None:
        each = list(tuning.workspace.settings.costs or ())
        if len(each) != len(classes):
            each = [1.0] * len(classes)
        each[code] = read_setting("C", text.strip() or "1", tr("A cost"))
        tuning.workspace.update(costs=tuple(each), threshold=None)

    costs = tuning.decision.costs
    codes = sorted(range(len(classes)), key=lambda code: code != tuning.decision.positive)
    for place, code in enumerate(codes):
        is_folded = len(classes) > _MAX_UNFOLDED_CLASSES and place > 0
        with scene.folded(tr("Other classes") if is_folded else ""):
            label = tr("Cost of missing {label}", label=quoted(classes[code]))
            if len(classes) == 2 and place == 1:
                label = tr("Cost of a false alarm")
            value = f"{costs[code]:g}" if costs else ""
            scene.entry(f"cost_{code}", label, value, "1", partial(set_cost, code))


def _charts(
    workspace: Workspace, scene: Scene, scored: OutOfFold, decision: Decision, found: Consequences
) -> None:
    def move(gesture: Gesture) -> None:
        if gesture.kind in ("tap", "drag"):
            _set_threshold(workspace, decision, f"{np.clip(gesture.x, *_THRESHOLDS):.2f}")

    label = decision.positive_class(scored)
    curve = workspace.results.quick(gains, scored, Decision(decision.positive, decision.costs))
    span = 6 if found.threshold is None else 4
    if found.threshold is not None:
        scene.chart(
            "cost",
            cost_figure(curve, found),
            tr("The total cost at each threshold. Drag the dot to move the threshold."),
            tr("Total cost"),
            span,
            "short",
            on=move,
            marks=marks_at(np.array([[found.threshold, found.outcome.total_cost]])),
            drag=True,
        )
    confusion = confusion_figure(found.outcome.confusion, scored.classes)
    about = tr("How often each class was taken for each other.")
    scene.chart("confusion", confusion, about, tr("Confusion matrix"), span, "short")
    about = tr("The share of the positive class that is found, as more rows are flagged.")
    scene.chart("gains", gains_figure(curve, found, label), about, tr("Gains curve"), span, "short")
    scene.chart(
        "reliability",
        workspace.results.quick(_reliability, scored, label),
        tr("How often the positive class occurs, at each predicted probability."),
        tr("Reliability: can the probabilities be believed?"),
        size="more",
    )


def _reliability(scored: OutOfFold, label: object) -> Figure:
    return reliability_figure(scored.reliability(label), label)


def _formulas(decision: Decision) -> list[Formula]:
    if decision.costs is None or len(decision.costs) != 2:
        return []
    miss, alarm = decision.costs[decision.positive], decision.costs[1 - decision.positive]
    return [
        worked(
            tr("The threshold that the costs give"),
            tr("threshold = [false alarm]/[false alarm + miss]"),
            "[{}]/[{} + {}]",
            [alarm, alarm, miss],
            lambda top, first, second: top / (first + second),
        )
    ]
