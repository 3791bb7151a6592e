"""Starting the server, for the `svmdash` command."""

import os
from pathlib import Path

from streamlit.web import cli

from svmdash.errors import InputError
from svmdash.runtime.memory import budget
from svmdash.ui.app import hosting, startup
from svmdash.ui.app.router import APP_FOLDER
from svmdash.ui.classroom import shelf
from svmdash.ui.state import uploads


def check_inputs(file: Path | None, label: str | None, lesson: Path | None) -> None:
    """Read what every visitor will be given, so that a mistake is refused before the server starts."""
    budget()
    if lesson:
        os.environ[shelf.VARIABLE] = str(lesson.resolve())
    shelf.served_lesson()
    if file:
        uploads.open_at_start(file)
    if uploads.at_start and label is not None:
        labelled = uploads.at_start.rebuilt(label=label)
        # A label that needs a threshold can be put right in the app. A misspelt name cannot.
        if labelled.problem and label not in labelled.columns:
            raise InputError(str(labelled.problem))
        uploads.at_start = labelled


def serve(host: str, port: int | None, opens_browser: bool) -> None:
    startup.prepare_process()
    hosting.prepare_to_listen()
    flags = [f"--server.address={host}", f"--server.headless={not opens_browser}"]
    if host != "0.0.0.0":
        flags.append(f"--browser.serverAddress={host}")
    if port is not None:
        flags.append(f"--server.port={port}")
    cli.main(["run", str(APP_FOLDER / "streamlit_app.py"), *flags], prog_name="streamlit")
