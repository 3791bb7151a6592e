"""From an address to a page."""

import threading
from pathlib import Path

from svmdash.languages import language_for
from svmdash.ui.app.hosting import fit_the_host
from svmdash.ui.app.pages import MENU_TITLES
from svmdash.ui.app.sockets import send_without_delay
from svmdash.ui.app.startup import prepare_process
from svmdash.ui.translating import current_language, set_language, st

_PACKAGE = Path(__file__).parents[2]
APP_FOLDER = _PACKAGE / "app" if (_PACKAGE / "app").is_dir() else _PACKAGE.parent
"""A wheel carries the scripts inside the package; a checkout has them beside it."""

_run = threading.local()


def script_of(page: str) -> Path:
    return APP_FOLDER / "pages" / f"{page}.py"


def _navigation() -> st.Page:
    prepare_process()
    send_without_delay(st.get_option("server.port"))
    fit_the_host()
    if "arrival" not in st.session_state:
        # The navigation is drawn before the address is followed.
        set_language(language_for(st.query_params.get("lang") or st.context.locale))
    return st.navigation(_pages(), position="top")


def _pages() -> list[st.Page]:
    """Return this visitor's pages. They are kept between runs, as making one asks the disk several times."""
    key = f"pages-{current_language()}"
    if key not in st.session_state:
        st.session_state[key] = [
            st.Page(script_of(page), title=title, default=page == "home")
            for page, title in MENU_TITLES.items()
        ]
    return st.session_state[key]


def run_app() -> None:
    page = _navigation()
    _run.page = page.url_path or "home"
    page.run()


def routed_page() -> str:
    """A deep link to a cold server runs the page's script alone; that run only registers the pages."""
    if not hasattr(_run, "page"):
        _navigation()
        st.rerun()
    return _run.page
