"""How good is the model on rows that took no part in making it?"""

import pandas as pd

from svmdash.data.dataset import Dataset
from svmdash.errors import InputError
from svmdash.export.report.sentences import amount, doubts_on_test, on_test_scores, shown_metric
from svmdash.figures.confusion import confusion_figure
from svmdash.figures.model.testing import curve_figure
from svmdash.models.testing import HeldOutScores
from svmdash.studies.model.row_reasons import cases_in
from svmdash.tuning.metrics import METRICS
from svmdash.ui.controls.chosen_model import fitted, name_chosen_model, positive_menu
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.second_file import labelled_file, second_file_controls
from svmdash.ui.controls.widgets import show_table
from svmdash.ui.prose import deciding as prose
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.looks import Look
from svmdash.ui.state.tuning import Tuning
from svmdash.ui.state.uploads import TEST_FILE
from svmdash.ui.state.workspace import Workspace
from svmdash.ui.translating import shown, st
from svmdash.wording import joined, quoted, tr, trn


def test(workspace: Workspace, scene: Scene) -> None:
    second_file_controls(scene, TEST_FILE, tr("Or test on a labelled file of your own"))
    tuning = Tuning(workspace)
    look = Look(scene.session, tuning, labelled_file(scene, TEST_FILE))
    name_chosen_model(tuning, scene)
    if not len(look.rows):
        raise InputError(
            tr(
                "No rows were held back as a test part. Set “Share held back to test” under Grid settings on "
                "the Tune page, or upload a test file of your own below."
            )
        )
    scene.button(tr("Score on the test part"), look.take, not look.is_taken, primary=True)
    scene.readouts[tr("Looks at the test part")] = str(look.count)
    if look.is_taken:
        _results(look, scene)
    else:
        scene.caption = trn(
            "{count:,} test row took no part in scaling, fitting or choosing. **Look once:** if you change "
            "the model or its costs after a look, the next score is too optimistic.",
            "{count:,} test rows took no part in scaling, fitting or choosing. **Look once:** if you change "
            "the model or its costs after a look, the next score is too optimistic.",
            len(look.rows),
        )
        about = tr("Choose your final model and its costs. Then press “Score on the test part”.")
        scene.chart("waiting", None, about, size="short")
    explain(scene, prose.TEST)


def _results(look: Look, scene: Scene) -> None:
    tuning = look.tuning
    positive_menu(tuning, scene)
    fitted(tuning, scene, look.train)
    tested = look.tested()
    scores = tested.scores
    metric = shown_metric(scores, tuning.metric)
    for name in sorted(scores.scores, key=lambda name: name != metric):
        scene.readouts[tr("Test {metric}", metric=METRICS[name])] = f"{scores.scores[name].score:.3f}"
        if name == metric:
            scene.readouts[tr("Guessing")] = f"{scores.guessing[name]:.3f}"
    if tuning.decision.costs is not None:
        scene.readouts[tr("Total cost")] = amount(tuning.decision.total_cost(scores.confusion))
    scene.caption = joined([on_test_scores(scores, metric, tuning.decision), *doubts_on_test(tested)])
    _charts(scene, scores)
    scene.below.insert(0, lambda: _tables(scores, look.rows))


def _charts(scene: Scene, scores: HeldOutScores) -> None:
    confusion = confusion_figure(scores.confusion, scores.classes)
    about = tr("How often each class was taken for each other.")
    if scores.roc is None or scores.precision_recall is None:
        scene.chart("confusion", confusion, about, tr("Confusion matrix"))
        return
    scene.chart("confusion", confusion, about, tr("Confusion matrix"), 4, "short")
    label = quoted(scores.classes[scores.positive])
    roc = curve_figure(*scores.roc, (tr("false positive rate"), tr("true positive rate")), (0, 1))
    scene.chart("roc", roc, tr("The ROC curve for {label}.", label=label), tr("ROC curve"), 4, "short")
    share = float(scores.confusion[scores.positive].sum() / scores.confusion.sum())
    precision, recall = scores.precision_recall
    curve = curve_figure(recall, precision, (tr("recall"), tr("precision")), (share, share))
    about = tr("The precision–recall curve for {label}.", label=label)
    scene.chart("precision", curve, about, tr("Precision and recall"), 4, "short")
    scene.notes.append(tr("The curves take {label} as the positive class.", label=label))


def _tables(scores: HeldOutScores, rows: Dataset) -> None:
    left, right = st.columns([1, 2])
    with left:
        st.subheader(tr("By class"), anchor=False)
        titles = [tr("class"), tr("rows"), tr("precision"), tr("recall")]
        show_table(scores.by_class.round(3).set_axis(shown(titles), axis=1))
    with right:
        st.subheader(tr("The rows it gets most wrong"), anchor=False)
        titles = [tr("actual class"), tr("predicted class"), tr("score for its class")]
        worst = scores.worst.astype({"lead": float}).round(2).set_axis(shown(titles), axis=1)
        cases = cases_in(rows)
        names = [cases.name_of(position) for position in rows.features.index.get_indexer(worst.index)]
        table = pd.concat([worst, rows.features.loc[worst.index]], axis=1)
        table.insert(0, shown(tr("row")), shown(names), allow_duplicates=True)
        show_table(table)
