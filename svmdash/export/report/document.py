"""The report as HTML. Every text is translated and escaped as the template writes it."""

from functools import partial
from gettext import NullTranslations
from importlib.resources import files
from typing import Any

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from svmdash.export.report.sections import sections_of
from svmdash.export.report.svg import WIDTH
from svmdash.languages import ENGLISH, translations_for
from svmdash.studies.model.findings import Findings
from svmdash.wording import BOLD, Message, quoted, tr, translated


def report_html(findings: Findings, language: str = ENGLISH) -> str:
    environment = Environment(
        autoescape=True,
        finalize=partial(_shown, translations_for(language)),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    template = environment.from_string(files(__package__).joinpath("report.html").read_text("utf-8"))
    data = findings.data
    return template.render(
        language=language.replace("_", "-"),
        title=tr("Predicting {label}", label=quoted(data.labels.name)),
        subtitle=tr("A support vector machine for {name}", name=quoted(data.name)),
        sections=sections_of(findings),
        narrow=WIDTH,
        footer=tr(
            "Made with svmdash. This report holds none of the table's rows. It names columns, classes and "
            "common values, and its notes on reading may quote single cells."
        ),
    )


def _shown(translations: NullTranslations, value: Any) -> Any:
    if not isinstance(value, Message):
        return value
    pieces = translated(value, translations).split(BOLD)
    bold = Markup("<strong>{}</strong>")
    return Markup().join(bold.format(piece) if place % 2 else piece for place, piece in enumerate(pieces))
