"""Which columns does the model rely on, and why does it answer one row as it does?"""

from svmdash.export.report.sentences import on_importance, on_importance_rows
from svmdash.figures.model.reasons import MAX_BARS, effect_figure, importance_figure, weights_figure
from svmdash.models.effects import linear_weights, strongest_words
from svmdash.studies.model.reasons import varied_columns
from svmdash.ui.controls.chosen_model import name_chosen_model, positive_menu
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.one_row import explain_one_row
from svmdash.ui.prose import deciding as prose
from svmdash.ui.stage.parts import Gesture
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.tuning import Tuning
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import listed, quoted, tr

_MAX_OFFERED_COLUMNS = 100


def reasons(workspace: Workspace, scene: Scene) -> None:
    questions = {"columns": tr("What matters"), "row": tr("Why this row")}
    question = scene.choice("reasons", tr("Question"), questions, workspace.settings.reasons)
    tuning = Tuning(workspace)
    if question == "row":
        explain_one_row(tuning, scene)
        return
    positive_menu(tuning, scene)
    name_chosen_model(tuning, scene)
    if tuning.kernel.reads_text:
        _words(tuning, scene)
        explain(scene, prose.WORDS)
    else:
        _columns(tuning, scene)
        explain(scene, prose.IMPORTANCE)


def _columns(tuning: Tuning, scene: Scene) -> None:
    workspace, train = tuning.workspace, tuning.train
    found = tuning.analysis.importance()
    names = varied_columns(train, found)[:_MAX_OFFERED_COLUMNS]
    positions = {name: train.features.columns.tolist().index(name) for name in names}
    column = next((name for name in names if positions[name] == tuning.settings.effect), names[0])
    options = {str(position): name for name, position in positions.items()}
    scene.choice("effect", tr("Column"), options, str(positions[column]), menu=True)

    def pick(gesture: Gesture) -> None:
        shown = found.table.index[:MAX_BARS]
        if gesture.kind == "tap" and 0 <= round(gesture.y) < len(shown):
            workspace.update(effect=positions.get(shown[round(gesture.y)]))

    about = tr("The score that is lost when each column is shuffled, with a 95% interval.")
    scene.chart(
        "importance", importance_figure(found, column), about, tr("Permutation importance"), 6, on=pick
    )
    scene.caption = on_importance(found)
    scene.notes.insert(0, on_importance_rows(found))
    figure = None
    with scene.meanwhile():
        figure = effect_figure(
            tuning.analysis.effect_of(column), train.kinds[column], tuning.decision.positive
        )
    about = tr("The mean probability when every row is given the same value in this column.")
    scene.chart("effect", figure, about, tr("The effect of {column}", column=quoted(column)), 6)
    if tuning.kernel.is_linear:
        with scene.meanwhile():
            _weights(tuning, scene)


def _weights(tuning: Tuning, scene: Scene) -> None:
    code = tuning.decision.positive
    table = tuning.results.background(tr("Reading the weights"), linear_weights, tuning.model(tuning.train))
    weights = table.iloc[:, code].sort_values(key=abs, ascending=False).head(MAX_BARS)
    names = [
        tr("{name} = {value}", name=name, value=value) if value else name for name, value in weights.index
    ]
    figure = weights_figure(names, weights, weights.name, code)
    about = tr("The largest weights of the linear model, on scaled features.")
    scene.chart("weights", figure, about, tr("The weights θ"), size="more")


def _words(tuning: Tuning, scene: Scene) -> None:
    train, positive = tuning.train, tuning.decision.positive
    found = tuning.results.background(tr("Weighing the words"), strongest_words, tuning.model(train), train)
    codes = [positive, 1 - positive] if len(train.classes) == 2 else [positive]
    for place, code in enumerate(codes):
        label = train.classes[code]
        table = found.table[found.table["class"] == label]
        words = table["word"].tolist()
        figure = weights_figure([quoted(word) for word in words], table["weight"], label, code)
        title = tr("The strongest words for {label}", label=quoted(label))
        scene.chart(f"words_{place}", figure, title, title, 12 // len(codes))
        if code == positive and words:
            scene.caption = tr(
                "These speak most for {label}: {words}.", label=quoted(label), words=listed(words)
            )
        elif code == positive:
            scene.caption = tr("No word speaks for {label}.", label=quoted(label))
    if found.is_sampled:
        scene.notes.append(tr("Only the commoner words of a sample of the texts were tried."))
