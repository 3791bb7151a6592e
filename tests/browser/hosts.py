"""The ways in which the app is hosted, for tests that start a server of their own."""

import io
import shutil
import sys

import pytest
import zxingcpp
from PIL import Image

CLOUD = {"STREAMLIT_RUNNER_FAST_RERUNS": "true", "STREAMLIT_BROWSER_GATHER_USAGE_STATS": "true"}
"""Community Cloud forces these, whatever config.toml says."""
CLOUD_STATISTICS = "https://data.streamlit.io/"
"""With them, Streamlit's own page asks for this. The tests' browser can resolve no such name."""
SCHOOL = "school.test"
"""The tests' browser takes this for loopback, while Streamlit takes it for another site."""
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def svmdash(*arguments):
    """Return the command for `serving`."""
    return sys.executable, "-m", "svmdash", "--no-browser", "--port={port}", *arguments


def program(name):
    """Return where a program is, or skip the test. In CI a skip is a failure."""
    return shutil.which(name) or pytest.skip(f"{name} is missing: .ci/run shows how to install it")


def scanned(visitor):
    """Return what a camera would read in the QR code on a visitor's screen."""
    picture = visitor.page.get_by_alt_text("QR code").screenshot()
    return zxingcpp.read_barcode(Image.open(io.BytesIO(picture))).text
