"""The explanation under a view, with the glossary's entries for the terms that the view uses."""

from svmdash.ui.prose.glossary import terms_in
from svmdash.ui.prose.headings import HEADINGS
from svmdash.ui.stage.explanation import Explanation, Prose
from svmdash.ui.stage.formula import Formula
from svmdash.ui.stage.parts import Slider
from svmdash.ui.stage.scene import Scene


def explain(scene: Scene, prose: Prose, *formulas: Formula) -> None:
    """Put the explanation under the charts. Call this last, as it looks for terms in the whole scene."""
    texts = [prose.first, *prose.looking, *prose.takeaway, scene.caption, *scene.notes, *scene.readouts]
    for formula in formulas:
        texts += [formula.title, formula.symbols]
    for chart in scene.charts:
        texts += [chart.title, chart.footer]
    for control in scene.controls:
        texts.append(control.label)
        if isinstance(control, Slider):
            texts.append(control.hint)
    scene.explanation = Explanation(prose=prose, formulas=formulas, terms=terms_in(texts), headings=HEADINGS)
