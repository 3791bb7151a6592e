import sys
from unittest.mock import patch

import pytest
from playwright.sync_api import Error, sync_playwright

from tests.browser import driver
from tests.browser.driver import Visitor, launch, serving
from tests.browser.hosts import CLOUD, CLOUD_STATISTICS, SCHOOL

LOOPBACK_ONLY = [
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {SCHOOL} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright, patch.object(driver, "FLAGS", driver.FLAGS + LOOPBACK_ONLY):
        try:
            chromium = launch(playwright)
        except Error:
            pytest.skip("Chromium is missing: install it, or run `playwright install chromium`")
        yield chromium


@pytest.fixture(scope="package")
def server(browser):
    """Most tests share this server, which has the settings that Community Cloud forces."""
    with serving(**CLOUD) as running:
        yield running


@pytest.fixture
def server_with_short_grace():
    """It lets go of a departed visitor after two seconds, and not after two minutes."""
    start = (
        "from svmdash.ui.state import files; files.GRACE_SECONDS = 2; from svmdash.cli import main; main()"
    )
    with serving(sys.executable, "-c", start, "--no-browser", "--port={port}") as running:
        yield running


@pytest.fixture
def new_visitor(browser, server):
    """No visitor may meet a script error, a traceback or a request to another host."""
    visitors = []
    clouds = {server.url}
    logged = len(server.log)

    def make(root=server.url, on_cloud=False, **options):
        if on_cloud:
            clouds.add(root)
        visitors.append(Visitor(browser, root, **options))
        return visitors[-1]

    yield make
    for each in visitors:
        each.context.close()
    assert [error for each in visitors for error in each.errors] == []
    for each in visitors:
        allowed = ("http://127.0.0.1:", f"http://{SCHOOL}:", "data:", "blob:")
        if each.root in clouds:
            allowed += (CLOUD_STATISTICS,)
        assert [url for url in each.requests if not url.startswith(allowed)] == []
    assert "Traceback" not in server.log[logged:]


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()
