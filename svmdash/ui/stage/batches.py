"""What the browser sends: numbered batches of events, from web/link.js."""

from collections.abc import Mapping
from typing import Any

from svmdash.errors import InputError
from svmdash.ui.state.session import Session

Batch = Mapping[str, Any]


def is_new(batch: Batch, session: Session) -> bool:
    """Return whether a batch is still to be handled. Streamlit shows the last one again on every run."""
    return bool(batch) and batch["number"] > _last_handled(batch["sender"], session)


def handle(batch: Batch, session: Session) -> str | None:
    """Hand each event to its control, once: the browser repeats an event until it has an answer.

    Return why the last event was refused, "" if it was not, or None if there was no event.
    """
    last_handled = _last_handled(batch["sender"], session)
    session.handled_batch = f"{batch['sender']}-{batch['number']}"
    session.moving = batch["moving"]
    refusal = None
    for event in batch["events"]:
        handler = session.handlers.get(event["name"])
        if handler is None or event["batch"] <= last_handled:
            continue
        try:
            handler(event["value"])
            refusal = ""
        except InputError as error:
            refusal = str(error)
    return refusal


def _last_handled(sender: str, session: Session) -> int:
    last_sender, _, number = (session.handled_batch or "").partition("-")
    return int(number) if last_sender == sender else 0
