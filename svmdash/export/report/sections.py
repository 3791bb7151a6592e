"""What the report says, section by section."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from svmdash.export.report import charts, sentences
from svmdash.export.report.methods import caveats, methods
from svmdash.export.report.svg import Chart
from svmdash.models.testing import HeldOutScores
from svmdash.studies.model.decision import consequences, gains
from svmdash.studies.model.findings import Findings
from svmdash.tuning.grid import VALIDATION
from svmdash.tuning.metrics import METRICS
from svmdash.tuning.tune import candidate_title
from svmdash.wording import joined, listed, quoted, tr, trn

_MAX_CLASSES_IN_A_MATRIX = 10
_MAX_CLASSES_WITH_WORDS = 6


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    header: Sequence[str]
    rows: list[list[str]]
    """The first cell of each row is its heading."""


@dataclass
class Section:
    name: str
    title: str
    paragraphs: list[str] = field(default_factory=list)
    exhibits: list[Table | Chart] = field(default_factory=list)
    points: list[str] = field(default_factory=list)


def sections_of(findings: Findings) -> list[Section]:
    tests = [] if findings.tested is None else [_test(findings.tested.scores)]
    return [
        _result(findings),
        *tests,
        _decision(findings),
        _reasons(findings),
        Section("caveats", tr("What to be careful of"), points=caveats(findings)),
        _data(findings),
        _search(findings),
        Section("methods", tr("Methods"), [methods(findings)]),
    ]


def headline(findings: Findings) -> str:
    if findings.tested is None:
        return _on_validation(findings)
    return sentences.on_test_scores(findings.tested.scores, findings.grid.metric, findings.decision)


def _on_validation(findings: Findings) -> str:
    grid, cell = findings.search.chosen_grid, findings.search.chosen_cell
    return tr(
        "The validation {metric} is **{score:.3f}**, with a standard error of {error:.3f}. Guessing gives "
        "{guessing:.3f}.",
        metric=METRICS[grid.metric],
        score=grid.means[VALIDATION][cell],
        error=grid.standard_error(cell),
        guessing=grid.baseline,
    )


def _result(findings: Findings) -> Section:
    paragraphs = [headline(findings), *findings.leaks]
    if findings.importance is not None:
        paragraphs.append(sentences.on_importance(findings.importance))
    return Section("result", tr("The result"), paragraphs)


def _test(scores: HeldOutScores) -> Section:
    estimates = [
        [
            METRICS[metric],
            f"{each.score:.3f}",
            tr("{low:.3f} to {high:.3f}", low=each.low, high=each.high),
            f"{scores.guessing[metric]:.3f}",
        ]
        for metric, each in scores.scores.items()
    ]
    by_class = [
        [name, f"{rows:,}", _share(precision), _share(recall)]
        for name, rows, precision, recall in scores.by_class.itertuples(index=False)
    ]
    about = tr(
        "The test rows took no part in fitting the model. Guessing means always answering with the commonest "
        "class. Recall is the share of a class that is found, and precision is the share of its predictions "
        "that are right."
    )
    section = Section("test", tr("Scores on the test rows"), [about])
    section.exhibits = [
        Table(
            "scores", tr("Scores"), [tr("metric"), tr("score"), tr("95% interval"), tr("guessing")], estimates
        ),
        Table("by-class", tr("By class"), [tr("class"), tr("rows"), tr("precision"), tr("recall")], by_class),
        *_matrix("test-confusion", scores.confusion, scores.classes),
    ]
    if scores.roc is not None:
        section.exhibits.append(charts.roc_curve(scores.roc, scores.classes[scores.positive]))
    return section


def _share(value: float) -> str:
    return "–" if np.isnan(value) else f"{value:.3f}"


def _matrix(name: str, counts: np.ndarray, classes: np.ndarray) -> list[Table]:
    if len(classes) > _MAX_CLASSES_IN_A_MATRIX:
        return []
    names = [str(each) for each in classes]
    rows = [[label, *(f"{count:,}" for count in row)] for label, row in zip(names, counts, strict=True)]
    return [Table(name, tr("Confusion matrix"), [tr("actual ↓, predicted →"), *names], rows)]


def _decision(findings: Findings) -> Section:
    scored, decision = findings.scored, findings.decision
    found = consequences(scored, decision)
    curve = gains(scored, decision)
    label = decision.positive_class(scored)
    paragraph = joined([sentences.on_consequences(scored, decision, found), sentences.on_scored_rows(scored)])
    section = Section("decision", tr("From probabilities to decisions"), [paragraph])
    if found.threshold is not None:
        section.exhibits.append(charts.cost_curve(curve, found))
    section.exhibits.append(charts.gains_curve(curve, found, label))
    section.exhibits.append(charts.reliability(scored.reliability(label), label))
    section.exhibits += _matrix("out-of-fold-confusion", found.outcome.confusion, scored.classes)
    if prices := decision.prices(scored):
        rows = [[str(name), f"{cost:g}"] for name, cost in prices.items()]
        section.exhibits.append(Table("costs", tr("Costs"), [tr("class"), tr("cost of missing it")], rows))
    return section


def _reasons(findings: Findings) -> Section:
    section = Section("reasons", tr("What matters"))
    if findings.words is not None:
        section.paragraphs.append(
            tr("This model reads text. These words, or pieces of words, speak most for each class.")
        )
        for label, table in list(findings.words.groupby("class"))[:_MAX_CLASSES_WITH_WORDS]:
            title = tr("The strongest words for {label}", label=quoted(label))
            section.exhibits.append(charts.bars(title, tr("weight"), table.set_index("word")["weight"]))
    elif findings.importance is None:
        section.paragraphs.append(tr("There are too few rows to measure this."))
    else:
        about = tr(
            "The first chart shows the score that is lost when one column is shuffled. The others give every "
            "row the same value in one column, and show the mean probability."
        )
        section.paragraphs.append(joined([about, sentences.on_importance_rows(findings.importance)]))
        section.exhibits.append(charts.importance(findings.importance))
        effects = (
            charts.effect(each, findings.train, findings.decision.positive) for each in findings.effects
        )
        section.exhibits += filter(None, effects)
    return section


def _data(findings: Findings) -> Section:
    data = findings.data
    about = trn(
        "{name} has {rows:,} usable rows. The label is {label}. The model reads {count:,} column: {columns}.",
        "{name} has {rows:,} usable rows. The label is {label}. The model reads {count:,} columns: "
        "{columns}.",
        len(findings.columns),
        name=quoted(data.name),
        rows=len(data),
        label=quoted(data.labels.name),
        columns=listed(findings.columns),
    )
    sizes = [
        [str(label), f"{size:,}", f"{size / len(data):.1%}"]
        for label, size in zip(data.classes, data.class_sizes, strict=True)
    ]
    table = Table("classes", tr("Classes"), [tr("class"), tr("rows"), tr("share")], sizes)
    notes = [note for note in data.notes if note not in findings.leaks]
    return Section("data", tr("How the table was read"), [about], [table], notes)


def _search(findings: Findings) -> Section:
    search = findings.search
    model = tr(
        "The model: {candidate}, with {cell}.",
        candidate=candidate_title(search.grid.spec),
        cell=search.chosen_grid.name_of(search.chosen_cell),
    )
    section = Section("search", tr("How the model was chosen"), [joined([model, _on_validation(findings)])])
    if findings.decision.is_set:
        section.paragraphs.append(
            tr("These scores are those of the SVM's own predictions, before any costs.")
        )
    section.exhibits.append(charts.heatmap(search))
    if len(search.trials) > 1:
        rows = [
            [
                candidate_title(each.spec),
                f"{each.best_score:.3f}",
                f"{each.standard_error(each.best_cell):.3f}",
            ]
            for each in search.trials
        ]
        header = [tr("model"), METRICS[search.grid.metric], tr("standard error")]
        section.exhibits.append(Table("candidates", tr("The best cell of each candidate"), header, rows))
    return section
