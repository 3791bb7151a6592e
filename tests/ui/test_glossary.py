"""Every view explains itself, and every symbol on it is defined."""

import json
import re
from collections import Counter

import pytest

from svmdash.ui.prose.glossary import GLOSSARY, terms_in
from svmdash.wording import tr
from tests.ui.tab import Tab
from tests.ui.test_formulas import VIEWS, assert_adds_up

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

# A symbol is a Greek letter, or a Latin letter alone that is not an English word.
SYMBOL = re.compile(r"[Α-Ωα-ω‖ᵀ]|(?<![A-Za-z'’_-])(?<!\d)[B-HJ-Zb-z](?![A-Za-z-])")
NOT_OURS = re.compile(r"“[^”]*”|%\{.*?\}|<.*?>")


def words_of(value):
    """Yield the text that a figure shows."""
    if isinstance(value, dict):
        for key, inner in value.items():
            if key in ("text", "name", "hovertemplate") and isinstance(inner, str | list):
                yield inner if isinstance(inner, str) else " ".join(map(str, inner))
            else:
                yield from words_of(inner)
    elif isinstance(value, list):
        for inner in value:
            yield from words_of(inner)


def symbols_in(texts):
    return set(SYMBOL.findall(NOT_OURS.sub(" ", " ".join(texts))))


@pytest.mark.parametrize(("page", "view"), VIEWS)
def test_every_symbol_on_a_page_is_in_the_glossary(page, view):
    tab = Tab(f"/{page}?view={view}&rows=60&size=3&steps=2&bins=chi2")
    scene = tab.scene
    tab.session.leave()
    texts = [scene.caption, *scene.notes, *scene.formulas, *scene.readouts]
    for control in scene.controls:
        texts += [control.label, getattr(control, "hint", "")]
    for chart in scene.charts:
        texts += [chart.title, chart.footer, *words_of(json.loads(chart.figure or "{}"))]
    assert scene.explanation
    if scene.explanation:
        prose = scene.explanation.prose
        assert prose.first and prose.looking and prose.takeaway
        explained = [prose.first, *prose.looking, *prose.takeaway]
        for formula in scene.explanation.formulas:
            explained += [formula.title, formula.symbols]
            if formula.numbers:
                assert_adds_up(formula)
        on_offer = [symbol for term in scene.explanation.terms for symbol in term.symbols]
        assert symbols_in(explained) <= symbols_in(on_offer)
        texts += explained
    assert symbols_in(texts) <= symbols_in(symbol for term in GLOSSARY for symbol in term.symbols)


def test_no_word_has_two_entries():
    counts = Counter(word.lower() for term in GLOSSARY for word in (term.name, *term.forms))
    assert [word for word, count in counts.items() if count > 1] == []


def test_terms_are_found_whole_and_not_in_users_text():
    text = tr("The Support vectors of {name} unfold at θ₀.", name="margin")
    assert [term.english for term in terms_in([text])] == ["intercept", "support vector"]
