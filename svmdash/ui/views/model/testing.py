"""How good is it?"""

import pandas as pd
import streamlit as st

from svmdash.data.dataset import Dataset
from svmdash.errors import InputError
from svmdash.figures.confusion import confusion_figure
from svmdash.figures.model.testing import curve_figure
from svmdash.models.testing import HeldOutScores, score_on_test
from svmdash.tuning.metrics import METRICS
from svmdash.ui.controls.chosen_model import fitted, show_chosen_model
from svmdash.ui.controls.second_file import labelled_file, second_file_controls
from svmdash.ui.controls.widgets import show_table
from svmdash.ui.stage.numbers import bold
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.results import key_of
from svmdash.ui.state.second_files import TEST_FILE
from svmdash.ui.state.tuning import Tuning
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import counted, quoted, tr


def test(workspace: Workspace, scene: Scene) -> None:
    second_file_controls(scene, TEST_FILE, "Or test on a labelled file of your own")
    tuning, file = Tuning(workspace), workspace.second_files.get(TEST_FILE)
    own_rows = labelled_file(scene, TEST_FILE)
    show_chosen_model(tuning, scene)
    train, rows = tuning.train, tuning.test
    if own_rows is not None:
        train, rows = tuning.data, own_rows
        if (shared := int(pd.Index(rows.row_hashes).isin(train.row_hashes).sum())) > len(rows) / 100:
            scene.notes.append(
                f"{shared:,} of these rows are also in the training table, which may flatter the score."
            )
    if not len(rows):
        raise InputError(
            "This table is too small to hold a test part back. Upload a test file of your own below."
        )
    # The table is the file, not its reading: dropping a column makes another model for the same test rows.
    held = file.file if file else workspace.upload and workspace.upload.file
    table = (held.digest if held else workspace.original.digest, rows.labels.name)
    asked = key_of((train, rows, tuning.chosen_settings))
    seen = scene.session.looks.get(table, frozenset())

    def look() -> None:
        scene.session.looks[table] = seen | {asked}

    is_open, looks = asked in seen, len(seen)
    scene.button("Score on the test part", look, not is_open, primary=True)
    scene.readouts["Looks at the test part"] = str(looks)
    scene.notes.append(
        "Look once. Each time that you change the model after a look, the test part helps to choose it, and "
        "its score turns as optimistic as a validation score."
    )
    if not is_open:
        where = f"of {quoted(file.file.name)}" if file else "were held back, and"
        about = (
            f"{counted(len(rows), 'row')} {where} took no part in scaling, fitting or choosing. Settle on a "
            "model, then press the button."
        )
        scene.chart("waiting", None, about, size="short")
        return
    results = workspace.results_with(file) if file else workspace.results
    report = results.background(
        tr("Predicting the test rows"), score_on_test, fitted(tuning, scene, train), rows
    )
    _show(scene, report, rows, tuning.metric if tuning.metric in report.scores else "accuracy")
    if looks > 1:
        scene.caption += f" You have now looked {bold(f'{looks} times')}, so take it as a little optimistic."


def _show(scene: Scene, report: HeldOutScores, rows: Dataset, metric: str) -> None:
    about = "How often each class was taken for each other."
    scene.chart(
        "confusion",
        confusion_figure(report.confusion, report.classes),
        about,
        "Confusion matrix",
        4 if report.roc else 12,
        "short" if report.roc else "main",
    )
    if report.roc and report.precision_recall:
        roc = curve_figure(*report.roc, ("false positive rate", "true positive rate"), (0, 1))
        scene.chart("roc", roc, "The ROC curve.", "ROC curve", 4, "short")
        share = rows.class_sizes[report.positive] / len(rows)
        curve = curve_figure(*report.precision_recall[::-1], ("recall", "precision"), (share, share))
        scene.chart("precision", curve, "The precision–recall curve.", "Precision and recall", 4, "short")
        scene.notes.append(
            f"The curves take {quoted(report.classes[report.positive])} as the positive class."
        )
    scene.readouts |= {f"Test {METRICS[name]}": f"{each.score:.3f}" for name, each in report.scores.items()}
    found = report.scores[metric]
    scene.caption = (
        f"On {counted(len(rows), 'test row')} the {METRICS[metric]} is {bold(f'{found.score:.3f}')}, with a "
        f"95% interval from {found.low:.3f} to {found.high:.3f}."
    )

    def tables() -> None:
        left, right = st.columns([1, 2])
        with left:
            st.subheader("By class", anchor=False)
            show_table(report.by_class.round(3))
        with right:
            st.subheader("The rows it gets most wrong", anchor=False)
            worst = (
                report.worst.astype({"lead": float}).round(2).rename(columns={"lead": "score for its class"})
            )
            shown = pd.concat([worst, rows.features.loc[worst.index]], axis=1)
            shown.insert(0, "row", worst.index + 1, allow_duplicates=True)
            show_table(shown)

    scene.below.insert(0, tables)
