"""The stage's scripts, its style sheets and Plotly: where they are served, and starting their download."""

from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any

import plotly
from streamlit.components.v1 import declare_component
from streamlit.components.v2 import component

from svmdash.ui.app.pages import PAGES
from svmdash.ui.translating import shown
from svmdash.wording import tr

WEB = Path(__file__).with_name("web")
_INLINE = Path(__file__).with_name("inline")
_PLOTLY = Path(plotly.__file__).with_name("package_data")


@cache
def inline(name: str) -> str:
    """Return one of the files that travel inside Streamlit's messages."""
    return (_INLINE / name).read_text("utf-8")


@cache
def _web_files() -> list[Path]:
    return sorted(path for path in WEB.iterdir() if path.is_file())


@cache
def _web_digest() -> str:
    return blake2b(b"".join(path.read_bytes() for path in _web_files()), digest_size=5).hexdigest()


@cache
def _served_files() -> dict[str, Any]:
    """Have the server offer the files, and return their addresses."""
    # Browsers keep these folders for a year, so each is named for its contents.
    web = declare_component(f"web_{_web_digest()}", path=WEB).name
    library = declare_component(f"plotly_{plotly.__version__}", path=_PLOTLY).name
    return {
        "pages": list(PAGES),
        "plotly": f"{library}/plotly.min.js",
        "entry": f"{web}/stage.js",
        "modules": [f"{web}/{path.name}" for path in _web_files() if path.suffix == ".js"],
        "styles": [f"{web}/{path.name}" for path in _web_files() if path.suffix == ".css"],
    }


def load_assets() -> None:
    """Have the browser fetch what the stage needs, and say so for as long as that takes."""
    words = {
        "loading": tr("Loading the charts…"),
        "retrying": tr("The download of the charts was interrupted. Trying again…"),
        "failed": tr("The charts could not be loaded. Please reload the page."),
    }
    loader = component(
        "svmdash_loader", js=inline("loader.js"), css=inline("loader.css"), isolate_styles=False
    )
    # Streamlit would search each value of a bare dict for a table, which is slow.
    loader(key="stage_loader", data=[_served_files() | shown(words)])
