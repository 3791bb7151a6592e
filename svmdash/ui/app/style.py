"""The style sheet of the frame."""

import json
from functools import cache
from pathlib import Path

from svmdash.ui.app.pages import GROUPS
from svmdash.ui.state.settings import Settings
from svmdash.ui.translating import shown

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
    variables = [f"--svm-taken: {taken}rem;"]
    for page, heading in GROUPS.items():
        variables.append(f"--svm-before-{page}: {json.dumps(shown(heading), ensure_ascii=False)};")
    return f"<style>{rules} html {{ {' '.join(variables)} }}</style>"
