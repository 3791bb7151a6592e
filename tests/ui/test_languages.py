"""The catalogues are complete, and no English is left on a page in another language."""

import ast
import json
import re
import time
import zlib
from gettext import NullTranslations
from string import Formatter

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

import svmdash
from svmdash import languages
from svmdash.export.csv import csv_bytes
from svmdash.export.report import document
from svmdash.io.samples import mixed_table, sample
from svmdash.languages import LANGUAGES, in_language, language_for
from svmdash.locales.catalogues import read_catalogue, template
from svmdash.ui.app.router import APP_FOLDER
from svmdash.ui.app.tour import go_to, read_steps
from svmdash.ui.state.settings import to_query
from svmdash.wording import listed, quoted, tr
from tests.ui.pieces import assembled
from tests.ui.tab import Tab, views_by_page


def fields_of(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_message_is_translated_with_the_same_placeholders(language):
    catalogue, wanted = read_catalogue(language), template()
    assert len(wanted) > 1000
    assert {each.id for each in catalogue if each.id} == {each.id for each in wanted if each.id}
    for message in list(catalogue)[1:]:
        english = message.id[-1] if message.pluralizable else message.id
        for text in message.string if message.pluralizable else [message.string]:
            assert text and not message.fuzzy, english
            assert fields_of(text) == fields_of(english), english
            assert text.count("**") == english.count("**"), english


def test_every_template_is_a_literal():
    """Babel cannot see any other, and would leave it out of the catalogues."""
    for path in [*(APP_FOLDER / "svmdash").rglob("*.py"), *(APP_FOLDER / "pages").glob("*.py")]:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("tr", "trn"):
                templates = node.args[: 1 if node.func.id == "tr" else 2]
                assert all(isinstance(each, ast.Constant) for each in templates), (path, node.lineno)


@pytest.mark.parametrize(
    ("locale", "expected"), [("zh-CN", "zh"), ("zh", "zh"), ("de-DE", "en"), (None, "en")]
)
def test_the_browsers_language_decides_at_first(locale, expected):
    assert language_for(locale) == expected


def test_users_text_and_the_api_stay_as_they_are():
    assert in_language(["Undo", tr("Undo")], "zh") == ["Undo", "撤销"]
    assert quoted("Undo") in in_language(listed(["Undo", "Data"]), "zh")
    with pytest.raises(svmdash.InputError, match="The file is empty"):
        svmdash.load(b"")


def test_a_choice_follows_the_visitor_and_only_a_choice_is_linked():
    tab = Tab("/margin")
    tab.session.browser_language = "zh"
    assert (tab.session.language, to_query(tab.settings)) == ("zh", {})
    tab.workspace.update(lang="en")
    go_to(tab.session, 5)
    tab.draw().upload(csv_bytes(mixed_table())).go("data").choose("Data", "iris").reload()
    assert (tab.session.language, to_query(tab.settings)["lang"]) == ("en", "en")


def test_two_languages_share_results_and_never_words():
    tabs = {each: Tab(f"/bias_variance?data=xor&size=4&lang={each}") for each in ("zh", "en")}
    grids = [next(iter(tab.session.jobs._jobs.values())) for tab in tabs.values()]
    assert grids[0] is grids[1]
    legends = {each: json.loads(tab.scene.charts[0].figure)["data"][1]["name"] for each, tab in tabs.items()}
    assert legends == {"zh": "最佳", "en": "best"}


class Pseudo(NullTranslations):
    """It writes every letter of ours in full width, and leaves placeholders and tags alone."""

    def gettext(self, message):
        def widened(match):
            return match[1] or chr(ord(match[0]) + 0xFEE0)

        return re.sub(r"(\{.*?\}|<.*?>)|[A-Za-z]", widened, message)

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)


UNTIDY = "\n".join(
    [
        "Отчёт;;;;;",
        "номер;цена;вес;день;заметка;класс",
        *(
            f"{1000 + row};{row % 17},5 €;{'?' if row % 9 == 0 else row * 7 % 23};{1 + row % 28}.03.2024;"
            f"заметка {row} про {'кошку' if row % 3 else 'собаку'} и погоду;{'да' if row % 3 else 'нет'}"
            for row in np.random.default_rng(0).permutation(90)
        ),
        "1;2;3;4;5;6;7;8",
    ]
).encode()
NOT_ENGLISH = {
    "svmdash",
    "english",
    "cost",
    "exp",
    "log",
    "max",
    "min",
    "cos",
    "tanh",
    "utf",
    "iso",
    "koi",
    "mac",
    "roman",
    "big",
    "euc",
}
"""These are names, encodings and mathematics, where the course writes cost₁(z)."""
UNSHOWN_KEYS = {"kind", "value", "marks", "size", "english", "dark", "subject", "language"}
FIGURE_TEXT = {"text", "ticktext", "name", "hovertemplate", "x", "y", "labels"}


def texts_on_stage(part, key="", in_figure=False):
    if isinstance(part, dict):
        for name, each in part.items():
            if name not in UNSHOWN_KEYS and (name != "name" or in_figure or key == "terms"):
                yield from texts_on_stage(each, name, in_figure or name == "figure")
    elif isinstance(part, list):
        for each in part:
            yield from texts_on_stage(
                each[1] if key == "options" else each, key.removesuffix("options"), in_figure
            )
    elif isinstance(part, str) and (key in FIGURE_TEXT or not in_figure):
        yield part


def stage_of(app):
    [component] = [
        each.proto for each in app.get("bidi_component") if each.proto.component_name == "svmdash_stage"
    ]
    return assembled(json.loads(zlib.decompress(component.bytes)))


def texts_on_page(app):
    yield from texts_on_stage(stage_of(app))
    for element in [*app.main, *app.sidebar]:
        proto = getattr(element, "proto", None)
        for part in (proto, getattr(proto, "popover", None), getattr(proto, "expandable", None)):
            for name in ("label", "body", "help", "placeholder"):
                yield re.sub(r"(?s)<style>.*</style>", "", getattr(part, name, ""))
        if element.type == "selectbox":
            yield from element.options
        if element.type == "dataframe":
            yield from [*element.value.columns, *element.value.head(3).astype(str).to_numpy().ravel()]


def words_in(texts):
    plain = re.sub(r"<.*?>|%?\{.*?\}|&#?\w+;", " ", " ".join(map(str, texts)))
    return {word.lower() for word in re.findall(r"[A-Za-z]{3,}", plain)}


def settled(app):
    while stage_of(app.run())["progress"]:
        time.sleep(0.05)
    assert not app.exception
    return app


@pytest.mark.parametrize("data", ["sample", "untidy upload"])
def test_no_english_is_left_in_a_pseudo_language(monkeypatch, data):
    monkeypatch.setattr(languages, "translations_for", lambda _: Pseudo())
    monkeypatch.setattr(document, "translations_for", lambda _: Pseudo())
    app = AppTest.from_file(str(APP_FOLDER / "streamlit_app.py"), default_timeout=300)
    app.query_params.update(lang="zh", size="3")
    session = settled(app).session_state["connection"].session
    if data != "sample":
        session.receive("таблица", UNTIDY)
        session.has_new_upload = False
        assert len(session.workspace.original.notes) > 4
    left = {}

    def check(place):
        own = [session.workspace.original]
        if data == "sample" or "kernels" in place:
            own += [sample("dna"), sample("digits")]
        allowed = words_in(text for each in own for text in (*each.kinds, each.labels.name, *each.classes))
        allowed |= words_in(session.workspace.original.features.head(100).astype(str).to_numpy().ravel())
        found = {
            word for word in words_in(texts_on_page(app)) - allowed - NOT_ENGLISH if set(word) - set("acgt")
        }
        if found:
            left[place] = found

    for page, views in views_by_page().items():
        app.switch_page(f"pages/{page}.py")
        for view in views:
            session.workspace.update(view=view.name)
            settled(app)
            check(f"{page} {view.name}")
            for button in ("Score on the test part", "Estimate the score"):
                if button in session.handlers:
                    session.handlers[button](None)
                    settled(app)
                    check(f"{page} {view.name}, pressed")
    for button in app.button:
        if button.label in (Pseudo().gettext("Share"), Pseudo().gettext("Teach")):
            button.click()
            check(str(app.run() and button.label))
    report = Tab("/model?view=export&size=3&lang=zh")
    if data != "sample":
        report.upload(UNTIDY, "таблица")
    page = report.download("svmdash-report.html").decode()
    if found := words_in([re.sub(r"(?s)<style>.*</style>|(?<=<)[^>]+", "", page)]) - NOT_ENGLISH:
        left["the report"] = found
    session.receive("пусто", b"")
    settled(app)
    check("a refusal")
    session.leave()
    assert not left, "\n".join(f"{place}: {sorted(words)}" for place, words in left.items())


def test_the_tour_is_translated():
    for step in read_steps():
        words = in_language([step.title, step.predict, step.attempt, step.explain, *step.options], "zh")
        assert all(re.search("[\u4e00-\u9fff]", text) for text in words[:4]), step.title
        assert in_language(step.answer, "zh") in words[4:]
        assert len(set(words[4:])) == len(step.options)
