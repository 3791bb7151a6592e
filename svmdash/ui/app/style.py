"""The style sheet of the frame."""

import json
from functools import cache
from pathlib import Path

from svmdash.io.limits import MEGABYTE
from svmdash.languages import ENGLISH
from svmdash.ui.app.pages import GROUPS
from svmdash.ui.state.files import largest_file
from svmdash.ui.state.settings import Settings
from svmdash.ui.translating import current_language, shown
from svmdash.wording import tr

_STYLES = Path(__file__).with_name("styles")


@cache
def style_file(name: str) -> str:
    return (_STYLES / name).read_text("utf-8")


def style_sheet(settings: Settings, taken: float) -> str:
    """Return the style sheet. A card or a welcome takes `taken` rem from the chart's height."""
    rules = style_file("page.css") + style_file("teaching.css")
    if settings.present:
        rules += style_file("present.css")
    if settings.alone:
        rules += style_file("alone.css")
    words = {f"before-{page}": heading for page, heading in GROUPS.items()}
    if current_language() != ENGLISH:
        rules += style_file("translated.css")
        words["upload"] = tr("Choose a file")
        words["upload-limit"] = tr("At most {size:,} MB", size=largest_file() // MEGABYTE)
    variables = [f"--svm-taken: {taken}rem;"]
    for name, text in words.items():
        variables.append(f"--svm-{name}: {json.dumps(shown(text), ensure_ascii=False)};")
    return f"<style>{rules} html {{ {' '.join(variables)} }}</style>"
