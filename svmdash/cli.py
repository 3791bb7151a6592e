"""The `svmdash` command."""

import argparse
from pathlib import Path

from streamlit.web import cli

from svmdash.errors import InputError
from svmdash.runtime.memory import budget
from svmdash.ui.app import startup
from svmdash.ui.app.router import APP_FOLDER
from svmdash.ui.state import uploads


def main() -> None:
    parser = argparse.ArgumentParser(prog="svmdash", description="See how an SVM works, then tune one.")
    parser.add_argument("file", nargs="?", type=Path, help="a table to open; every visitor will see it")
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves a room (default: %(default)s)")
    parser.add_argument("--port", type=int, help="default: the first free one from 8501")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    options = parser.parse_args()
    try:
        budget()
        if options.file:
            uploads.open_at_start(options.file)
    except InputError as error:
        parser.exit(2, f"svmdash: {error}\n")

    startup.prepare_process()
    flags = [f"--server.address={options.host}", f"--server.headless={options.no_browser}"]
    flags += [] if options.host == "0.0.0.0" else [f"--browser.serverAddress={options.host}"]
    flags += [] if options.port is None else [f"--server.port={options.port}"]
    cli.main(["run", str(APP_FOLDER / "streamlit_app.py"), *flags], prog_name="streamlit")
