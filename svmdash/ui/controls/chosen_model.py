"""The chosen model, as the views of the Model page show it."""

from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.export.report.sentences import on_rule
from svmdash.models.costs import threshold_of
from svmdash.tuning.tune import candidate_title
from svmdash.ui.controls.tuning import data_notes
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.runs import current_run
from svmdash.ui.state.settings import read_setting
from svmdash.ui.state.tuning import UNPICKED, Tuning
from svmdash.wording import tr


def show_chosen_model(tuning: Tuning, scene: Scene) -> None:
    """Name the model in the read-outs and in a note."""
    name_chosen_model(tuning, scene)
    chosen, kernel = tuning.chosen, tuning.kernel
    scene.readouts = {tr("Kernel"): kernel.title, "C": f"{chosen.C:g}"}
    if kernel.axis:
        scene.readouts[kernel.axis.symbol] = f"{chosen.value:g}"
    scene.readouts[tr("Chosen by")] = tr("you") if tuning.is_picked else tr("the search")


def name_chosen_model(tuning: Tuning, scene: Scene) -> None:
    """Name the model in a note alone, for a view that needs the read-outs for itself."""
    if tuning.is_picked:
        scene.button(tr("Use the search's best"), lambda: tuning.workspace.update(**UNPICKED))
    data_notes(tuning, scene)
    chosen, grid = tuning.chosen, tuning.grid
    current_run(tuning.workspace).is_kept = True
    scene.notes.append(
        tr("The model: {candidate}, with {cell}.", candidate=candidate_title(grid.spec), cell=chosen.name)
    )
    if (
        tuning.is_picked
        and grid.has_best
        and chosen.score < grid.best_score - grid.standard_error(grid.best_cell)
    ):
        scene.notes.append(
            tr(
                "You chose these settings on another page. Their validation score is {score:.3f}, and that "
                "of the best cell is {best:.3f}.",
                score=chosen.score,
                best=grid.best_score,
            )
        )


def fitted(tuning: Tuning, scene: Scene, rows: Dataset, probability: bool = False) -> Pipeline:
    """Return the model that follows the visitor's costs or threshold, and say so where it has any."""
    model = tuning.analysis.model(rows, probability)
    decision, train = tuning.decision, tuning.train
    if decision.is_set:
        threshold = None
        if len(train.classes) == 2:
            threshold = threshold_of(train, decision.rule(train), decision.positive_class(train))
        scene.notes.append(on_rule(train, decision, threshold))
    scene.notes += model.notes_
    return model


def positive_menu(tuning: Tuning, scene: Scene) -> None:
    """Add the menu of the positive class. Changing it changes no prediction."""
    decision = tuning.decision

    def set_positive(text: str) -> None:
        positive = read_setting("positive", text)
        threshold = decision.threshold
        if threshold is not None and positive != decision.positive:
            threshold = round(1 - threshold, 12)
        tuning.workspace.update(positive=positive, threshold=threshold)

    options = {str(code): str(name) for code, name in enumerate(tuning.train.classes)}
    scene.choice("positive", tr("Positive class"), options, str(decision.positive), set_positive, menu=True)


def probabilities_switch(tuning: Tuning, scene: Scene) -> bool:
    """Return whether predictions carry probabilities. A model with costs always has them."""
    return tuning.decision.is_set or scene.switch("probabilities", tr("Add probabilities"))
