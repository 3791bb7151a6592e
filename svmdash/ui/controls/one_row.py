"""One row's prediction, its reasons, and the controls that pick the row and change its values."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind
from svmdash.errors import InputError
from svmdash.figures.model.reasons import MAX_BARS, towards_figure
from svmdash.studies.data import with_dates
from svmdash.studies.model import row_reasons as study
from svmdash.studies.model.reasons import shown_value
from svmdash.studies.model.row_reasons import Cases, RowReasons
from svmdash.ui.controls.chosen_model import fitted, name_chosen_model
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.widgets import show_table
from svmdash.ui.prose import deciding as prose
from svmdash.ui.stage.formula import worked
from svmdash.ui.stage.numbers import decimals
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.second_files import second_table
from svmdash.ui.state.setting_groups.tuning import MAX_CHANGES
from svmdash.ui.state.settings import read_setting
from svmdash.ui.state.tuning import Tuning
from svmdash.ui.state.uploads import NEW_ROWS
from svmdash.ui.translating import shown, st
from svmdash.wording import joined, quoted, tr, trn

_UNFOLDED_COLUMNS = 3
_MAX_BUTTONS = 3
_UNCHANGED: dict[str, Any] = {"what_if": (), "what_if_text": None}


def explain_one_row(tuning: Tuning, scene: Scene) -> None:
    """Explain a row of the file to predict if there is one, and otherwise a row of the table."""
    workspace, settings, data = tuning.workspace, tuning.settings, tuning.data
    file = workspace.second_files.get(NEW_ROWS)
    if file:
        results, train = workspace.results_with(file), data
        cases = results.quick(study.new_cases, data, second_table(workspace, file))
        scene.notes.append(tr("The row is one of {file}, the file to predict.", file=quoted(file.file.name)))
    else:
        results, train = workspace.results, tuning.train
        cases = results.quick(study.cases_in, data)
    model = fitted(tuning, scene, train, probability=True)
    position = settings.case
    if position is None or position >= len(cases.features):
        seen = None if file else train
        code = tuning.decision.positive
        position = results.background(tr("Choosing a row"), study.likeliest_case, model, cases, seen, code)
    _row_controls(tuning, scene, cases, position)

    explained = partial(results.background, tr("Explaining the row"), study.row_reasons, model, train, cases)
    changes = study.changed_values(data, settings.what_if)
    if settings.what_if_text is not None and tuning.grid.spec.text:
        changes[tuning.grid.spec.text] = settings.what_if_text
    original = explained(position, {})
    _what_if_controls(tuning, scene, original, changes)
    name_chosen_model(tuning, scene)
    found = explained(position, changes)

    _charts(scene, train, found)
    _words(scene, train, cases.name_of(position), found, original if changes else None)
    if not file and cases.features.index[position] in train.features.index:
        scene.notes.append(tr("The model was fitted on this row, so it may be too sure of it."))
    title = tr("The score of this row")
    terms = [found.base, found.score - found.base]
    symbols = tr("score = [mean score] + [Shapley values]")
    explain(scene, prose.ONE_ROW, worked(title, symbols, "{} + {}", terms, lambda a, b: a + b, decimals))


def _row_controls(tuning: Tuning, scene: Scene, cases: Cases, position: int) -> None:
    def go_to(position: int) -> None:
        tuning.workspace.update(case=position % len(cases.features), **_UNCHANGED)

    label: str = tr("Row number")
    if cases.identifiers is not None:
        label = tr("Row, by {column}", column=quoted(tuning.data.schema.identifier))
    scene.entry("case", label, cases.name_of(position), on=lambda name: go_to(cases.position_of(name)))
    scene.button(tr("Previous row"), lambda: go_to(position - 1))
    scene.button(tr("Next row"), lambda: go_to(position + 1))


def _what_if_controls(tuning: Tuning, scene: Scene, original: RowReasons, changes: dict[str, Any]) -> None:
    for place, name in enumerate(original.contributions.index[:MAX_CHANGES]):
        # Only inside a group has a menu room for a long name.
        is_folded = place >= _UNFOLDED_COLUMNS or _needs_a_menu(tuning, name)
        with scene.folded(tr("Change other columns") if is_folded else ""):
            _value_control(tuning, scene, name, changes.get(name, original.values[name]))
    scene.button(tr("Undo the changes"), lambda: tuning.workspace.update(**_UNCHANGED), bool(changes))


def _needs_a_menu(tuning: Tuning, name: str) -> bool:
    if tuning.data.kinds[name] != Kind.CATEGORY:
        return False
    return len(tuning.results.quick(study.categories_of, tuning.data, name)) > _MAX_BUTTONS


def _value_control(tuning: Tuning, scene: Scene, name: str, value: Any) -> None:
    workspace, data = tuning.workspace, tuning.data
    kind = data.kinds[name]
    position = data.features.columns.tolist().index(name)
    control = f"value_{position}"

    def set_number(text: str) -> None:
        try:
            changed = read_setting("what_if", f"{position}_{text}")
        except InputError as error:
            raise InputError(tr("{name} must be a number.", name=quoted(name))) from error
        others = [each for each in workspace.settings.what_if if each[0] != position]
        workspace.update(what_if=(*others, *changed))

    def set_date(text: str) -> None:
        try:
            set_number(str((np.datetime64(text.strip()) - np.datetime64(0, "D")) / np.timedelta64(1, "D")))
        except ValueError as error:
            raise InputError(tr("Type a date such as 2024-12-31.")) from error

    if kind == Kind.TEXT:
        scene.entry("what_if_text", name, "" if pd.isna(value) else value)
    elif kind == Kind.DATE:
        scene.entry(control, name, "" if pd.isna(value) else shown_value(value, kind), on=set_date)
    elif kind == Kind.CATEGORY:
        categories = workspace.results.quick(study.categories_of, data, name)
        options = {str(code): category for code, category in enumerate(categories)}
        code = str(categories.index(value)) if value in categories else "-1"
        options.setdefault(code, shown_value(value, kind))
        scene.choice(control, name, options, code, set_number, menu=_needs_a_menu(tuning, name))
    elif pd.isna(value):
        scene.entry(control, name, "", tr("(blank)"), set_number)
    else:
        low, high, step = workspace.results.quick(study.slider_range, data, name)
        scene.slider(control, name, (low, high), float(value), step, on=set_number)


def _charts(scene: Scene, train: Dataset, found: RowReasons) -> None:
    sides = found.for_class, found.against_class
    top, rest = found.contributions.iloc[: MAX_BARS - 1], found.contributions.iloc[MAX_BARS - 1 :]
    names = [
        tr("{name} = {value}", name=name, value=shown_value(found.values[name], train.kinds[name]))
        for name in top.index
    ]
    values = top.tolist()
    if len(rest):
        names.append(trn("{count:,} other column", "{count:,} other columns", len(rest)))
        values.append(rest.sum())
    about = tr("The Shapley value of each column: what it adds to this row's score.")
    figure = towards_figure(names, values, sides, train.classes)
    scene.chart("contributions", figure, about, tr("What each column adds"), 7)

    pulls = found.pulls.table
    known = study.cases_in(train)
    positions = train.features.index.get_indexer(pulls.index)
    row_names = [known.name_of(position) for position in positions]
    about = tr("The support vectors that add most to this row's score.")
    labels = [tr("row {name}", name=name) for name in row_names]
    figure = towards_figure(labels, pulls["pull"], sides, train.classes)
    scene.chart("pulls", figure, about, tr("Support vectors that pull hardest"), 5)

    def table() -> None:
        columns = {tr("row"): row_names, tr("class"): pulls["class"].astype(str).tolist()}
        columns |= {tr("pull"): pulls["pull"].round(3), tr("similarity"): pulls["similarity"].round(3)}
        features = with_dates(train.features.iloc[positions][found.contributions.index], train)
        st.subheader(tr("The support vectors that pull hardest"), anchor=False)
        show_table(
            pd.concat([pd.DataFrame(dict(shown(list(columns.items()))), index=pulls.index), features], axis=1)
        )

    scene.below.append(table)


def _words(scene: Scene, train: Dataset, name: str, found: RowReasons, original: RowReasons | None) -> None:
    code = found.predicted
    label = quoted(train.classes[code])
    sentences = [
        tr(
            "For row {name} the model predicts **{label}**, which has a probability of **{share:.3f}**.",
            name=quoted(name),
            label=label,
            share=found.probabilities[code],
        )
    ]
    if original is not None:
        sentences.append(tr("Before your changes it was {share:.3f}.", share=original.probabilities[code]))
    strongest = found.contributions.index[0]
    side = found.for_class if found.contributions.iloc[0] > 0 else found.against_class
    sentences.append(
        tr(
            "{column} moves the score most, towards {label}.",
            column=quoted(strongest),
            label=quoted(train.classes[side]),
        )
    )
    scene.caption = joined(sentences)
    scene.readouts = {
        tr("Prediction"): label,
        tr("Probability"): f"{found.probabilities[code]:.3f}",
        tr("Score"): decimals(found.score),
    }
    if found.pulls.table["pull"].abs().max() > 10 * max(abs(found.score), 1):
        scene.notes.append(
            tr("Each pull is far larger than the score, as the pulls of the classes nearly cancel.")
        )
    if not found.is_exact:
        scene.notes.append(
            tr("The Shapley values are estimated from a sample. They still add up to the score.")
        )
    if found.pulls.is_approximate:
        scene.notes.append(
            tr("This large model keeps no α, so the pulls are those of sampled rows in the margin.")
        )
