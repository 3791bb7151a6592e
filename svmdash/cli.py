"""The `svmdash` command."""

import argparse
from pathlib import Path

from svmdash.errors import InputError


def main() -> None:
    parser = _parser()
    options = parser.parse_args()
    if options.label is not None and options.file is None:
        parser.error("--label needs a FILE")
    if options.report is not None and options.file is None:
        parser.error("--report needs a FILE")
    try:
        if options.report is None:
            _serve(options)
        else:
            _report(options)
    except InputError as error:
        parser.exit(2, f"svmdash: {error}\n")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="svmdash", description="See how an SVM works, then tune one.")
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a table; every visitor sees it")
    parser.add_argument("--label", metavar="NAME", help="the column of FILE to predict (default: a guess)")
    parser.add_argument(
        "--report", type=Path, metavar="OUT.html", help="write a report on FILE, with no server"
    )
    app = parser.add_argument_group("the app")
    app.add_argument("--lesson", type=Path, metavar="FILE", help="a lesson to serve as the tour")
    app.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves a room (default: %(default)s)")
    app.add_argument("--port", type=int, help="default: the first free one from 8501")
    app.add_argument("--no-browser", action="store_true", help="do not open a browser")
    return parser


def _report(options: argparse.Namespace) -> None:
    from svmdash.export.report.command import write_report  # Only a report needs the whole library at once.

    try:
        write_report(options.file, options.label, options.report)
    except KeyboardInterrupt:
        raise SystemExit(130) from None


def _serve(options: argparse.Namespace) -> None:
    from svmdash.ui.app import launch  # Only the app needs Streamlit, which is slow to import.

    launch.check_inputs(options.file, options.label, options.lesson)
    launch.serve(options.host, options.port, opens_browser=not options.no_browser)
