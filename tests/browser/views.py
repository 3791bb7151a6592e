"""Every view of every page, as the path that opens it."""

import re

from tests.browser.driver import ROOT

PATHS = [
    f"/{'' if script.stem == 'home' else script.stem}?view={name}"
    for script in sorted((ROOT / "pages").glob("*.py"))
    for name in re.findall(r'View\(\s*"(\w+)"', script.read_text("utf-8"))
]
