"""The parts that the tour's card and a room's card share. A teacher's words are always shown as text."""

import html
from collections.abc import Callable, Mapping, Sequence

from streamlit.delta_generator import DeltaGenerator

from svmdash.ui.classroom.lesson import Step, settings_in
from svmdash.ui.controls.widgets import literal_label, paragraph, say
from svmdash.ui.translating import shown, st
from svmdash.wording import joined, quoted, tr

_ENDS_OF_SENTENCES = tuple(".?!:…\u3002\uff1f\uff01\uff1a")


def card() -> DeltaGenerator:
    return st.container(border=True, key="tour", gap="xsmall")


def row_of_buttons() -> DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="center")


def show_words(heading: str, text: str) -> None:
    st.html(f'<div class="svm-card-words">{paragraph(heading, "lead")}{paragraph(text, "lead")}</div>')


def heading_of(step: Step, number: int, count: int) -> str:
    if step.title.endswith(_ENDS_OF_SENTENCES):
        return tr("{number} of {count} · {sentence}", number=number, count=count, sentence=step.title)
    return tr("{number} of {count} · {title}.", number=number, count=count, title=step.title)


def words_of(step: Step, guess: str | None, explained: bool) -> str:
    if explained and not step.answer:
        return step.explain or step.predict
    if explained and guess == step.answer:
        return joined([tr("Right."), step.explain])
    if explained:
        return joined([tr("The answer is “{answer}”.", answer=step.answer), step.explain])
    if not step.options:
        return joined([step.predict, step.attempt])
    if guess is None:
        return step.predict
    return joined([tr("You said “{guess}”.", guess=guess), step.attempt])


def has_a_why(step: Step) -> bool:
    return bool(step.answer or step.explain or step.outcome)


def option_buttons(step: Step, number: int, choose: Callable[[str], None]) -> None:
    for place, option in enumerate(step.options):
        st.button(
            literal_label(shown(option)), key=f"option-{number}-{place}", on_click=choose, args=(option,)
        )


def show_tally(tally: Mapping[str, int | None], right: str) -> None:
    """Show a bar for each option, and tick the one that is `right`. None is a count that is still hidden."""
    total = sum(count or 0 for count in tally.values())
    bars = []
    for option, count in tally.items():
        kind = "svm-right" if option == right else ""
        share = count / total if count else 0
        cells = f"<dt>{html.escape(shown(option))}</dt><dd>{'?' if count is None else count}</dd>"
        bars.append(f'<div class="{kind}" style="--share: {share:.0%}">{cells}</div>')
    st.html(f'<dl class="svm-tally">{"".join(bars)}</dl>')


def check_view(step: Step, views: Sequence[str]) -> None:
    """Name a view that the step asks for and its page lacks. Only the page itself knows its views."""
    view = settings_in(step.setup).get("view")
    if view is not None and view not in views:
        say(tr("This step asks for the view {view}, which this page lacks.", view=quoted(view)), "notice")
