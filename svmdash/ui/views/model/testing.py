"""How good is it?"""

from functools import partial

import pandas as pd
import streamlit as st

from svmdash.data.dataset import Dataset
from svmdash.errors import InputError
from svmdash.figures.model import confusion_figure, curve_figure
from svmdash.io.new_rows import UnmatchedLabelsError, read_labelled_rows
from svmdash.models.testing import HeldOutScores, score_on_test
from svmdash.tuning.metrics import METRICS
from svmdash.ui.controls import tuning
from svmdash.ui.controls.chosen_model import chosen_model, fitted
from svmdash.ui.controls.second_file import SecondFile, second_file_uploader
from svmdash.ui.controls.widgets import show_table
from svmdash.ui.stage.scene import Scene, bold
from svmdash.ui.state.session import Session
from svmdash.ui.state.settings import UPLOAD
from svmdash.wording import counted, quoted

_SLOT = "test-file"
_MAX_MAPPED_LABELS = 12


def _offer_mapping(scene: Scene, file: SecondFile, error: UnmatchedLabelsError) -> None:
    options = (
        {"": "Choose…"}
        | {str(code): str(name) for code, name in enumerate(error.classes)}
        | {"skip": "Skip those rows"}
    )

    def settle(label: str, text: str) -> None:
        if text in options and text:
            file.mapping[label] = None if text == "skip" else error.classes[int(text)]

    for label in error.unmatched[:_MAX_MAPPED_LABELS]:
        scene.choice(f"map {label}", f"{quoted(label)} means", options, "", partial(settle, label), menu=True)


def _own_test_rows(session: Session, scene: Scene, data: Dataset, file: SecondFile) -> Dataset:
    scene.button("Remove the test file", lambda: session.files.pop(_SLOT, None))
    key = ("test rows", data.digest, file.id, tuple(file.mapping.items()))
    try:
        rows = session.cached(key, lambda: read_labelled_rows(data, file.table, file.mapping), private=True)
    except UnmatchedLabelsError as error:
        _offer_mapping(scene, file, error)
        raise
    scene.notes += rows.notes
    labels = data.labels[:0] if rows.labels is None else rows.labels
    test = Dataset(rows.features.loc[labels.index], labels, data.kinds, file.table.name)
    if (seen := int(pd.Index(test.row_hashes).isin(data.row_hashes).sum())) > len(test) / 100:
        scene.notes.append(
            f"{seen:,} of these rows are also in the training table, which may flatter the score."
        )
    return test


def test(session: Session, scene: Scene) -> None:
    scene.below.append(lambda: second_file_uploader(session, _SLOT, "Or test on a labelled file of your own"))
    choice, file = chosen_model(session, scene), session.files.get(_SLOT)
    train, rows = choice.train, choice.test
    if file:
        train = tuning.all_rows(session)
        rows = _own_test_rows(session, scene, train, file)
    if not len(rows):
        raise InputError(
            "This table is too small to hold a test part back. Upload a test file of your own below."
        )
    source = session.upload.name if session.source == UPLOAD and session.upload else rows.digest
    counter, asked = file.table.name if file else source, (train.digest, rows.digest, choice.key)

    def look() -> None:
        session.scratch["tested"] = asked
        session.looks[counter] += 1

    is_open, looks = session.scratch.get("tested") == asked, session.looks[counter]
    scene.button("Score on the test part", look, not is_open, primary=True)
    scene.readouts["Looks at the test part"] = str(looks)
    scene.notes.append(
        "Look once. Each time that you change the model after a look, the test part helps to choose it, and "
        "its score turns as optimistic as a validation score."
    )
    if not is_open:
        where = f"of {quoted(file.table.name)}" if file else "were held back, and"
        about = (
            f"{counted(len(rows), 'row')} {where} took no part in scaling, fitting or choosing. Settle on a "
            "model, then press the button."
        )
        scene.chart("waiting", None, about, size="short")
        return
    model = fitted(session, scene, train, choice)
    report = session.need(
        ("report", *asked),
        "Predicting the test rows",
        partial(score_on_test, model, rows),
        private=bool(file),
    )
    _show(scene, report, rows, choice.grid.metric if choice.grid.metric in report.scores else "accuracy")
    if looks > 1:
        scene.caption += f" You have now looked {bold(f'{looks} times')}, so take it as a little optimistic."


def _show(scene: Scene, report: HeldOutScores, rows: Dataset, metric: str) -> None:
    about = "How often each class was taken for each other."
    scene.chart(
        "confusion",
        confusion_figure(report),
        about,
        "Confusion matrix",
        4 if report.roc else 12,
        "short" if report.roc else "main",
    )
    if report.roc and report.precision_recall:
        roc = curve_figure(*report.roc, ("false positive rate", "true positive rate"), (0, 1))
        scene.chart("roc", roc, "The ROC curve.", "ROC curve", 4, "short")
        share = rows.class_sizes[1] / len(rows)
        curve = curve_figure(*report.precision_recall[::-1], ("recall", "precision"), (share, share))
        scene.chart("precision", curve, "The precision–recall curve.", "Precision and recall", 4, "short")
        scene.notes.append(f"The curves take {quoted(report.classes[1])} as the positive class.")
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
