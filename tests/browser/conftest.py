import sys

import pytest
from playwright.sync_api import Error, sync_playwright

from tests.browser.driver import Visitor, launch, serving


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch(playwright)
        except Error:
            pytest.skip("Chromium is missing: install it, or run `playwright install chromium`")
        yield chromium


@pytest.fixture(scope="package")
def server(browser):
    with serving() as running:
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
    visitors, logged = [], len(server.log)

    def make(root=server.url, **options):
        visitors.append(Visitor(browser, root, **options))
        return visitors[-1]

    yield make
    for each in visitors:
        each.context.close()
    assert [error for each in visitors for error in each.errors] == []
    local = ("http://127.0.0.1:", "data:", "blob:")
    assert [url for each in visitors for url in each.requests if not url.startswith(local)] == []
    assert "Traceback" not in server.log[logged:]


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()
