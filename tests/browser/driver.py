"""A server on loopback, and a visitor in Chromium. The benchmarks use these too."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
FLAGS = ["--disable-background-networking", "--disable-component-update", "--enable-unsafe-swiftshader"]
expect.set_options(timeout=30_000)


def launch(playwright):
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    return playwright.chromium.launch(executable_path=next(found, None), args=FLAGS)


class Server:
    def __init__(self, url, process, log):
        self.url = url
        self.process = process
        self._log = log

    @property
    def log(self):
        return Path(self._log.name).read_text("utf-8")


@contextmanager
def serving(*command, folder=ROOT, **environment):
    """Run a server, by default `svmdash`. The command's `{port}` is filled in."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = command or (sys.executable, "-m", "svmdash", "--no-browser", "--port={port}")
    with tempfile.NamedTemporaryFile() as log:
        arguments = [str(part).format(port=port) for part in command]
        process = subprocess.Popen(
            arguments, cwd=folder, env=os.environ | environment, stdout=log, stderr=log
        )
        server = Server(f"http://127.0.0.1:{port}", process, log)
        try:
            while True:
                with socket.socket() as probe:
                    if not probe.connect_ex(("127.0.0.1", port)):
                        break
                if process.poll() is not None:
                    raise RuntimeError(server.log)
                time.sleep(0.05)
            yield server
        finally:
            process.kill()
            process.wait()


QUIET_SECONDS = 0.25
_QUIET = """(seconds) => {
  if (document.querySelector('[data-testid="stException"]')) return true;
  const stage = document.querySelector(".svm-stage");
  const idle = stage?.dataset.busy === "false" && !stage.querySelector("[aria-busy]")
    && document.querySelector('[data-test-script-state="notRunning"]');
  if (!idle || window.quietState !== stage.dataset.drawn) window.quietSince = performance.now();
  window.quietState = stage?.dataset.drawn;
  return performance.now() - window.quietSince > 1000 * seconds;
}"""
_PIXELS = """(plot, [x, y]) => {
  const {xaxis, yaxis} = plot._fullLayout;
  const box = plot.getBoundingClientRect();
  return [box.left + xaxis._offset + xaxis.c2p(x), box.top + yaxis._offset + yaxis.c2p(y)];
}"""


class Visitor:
    def __init__(self, browser, root, **options):
        self.root = root
        self.errors = []
        self.requests = []
        self.context = browser.new_context(**{"viewport": {"width": 1366, "height": 768}} | options)
        self.context.set_default_timeout(60_000)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("request", lambda request: self.requests.append(request.url))

    def open(self, path):
        self.page.goto(path if "://" in path else self.root + path)
        return self.settle()

    def settle(self):
        self.page.evaluate("window.quietSince = performance.now()")
        self.page.wait_for_function(_QUIET, arg=QUIET_SECONDS, polling=30, timeout=120_000)
        assert not self.page.get_by_test_id("stException").all_inner_texts()
        return self

    def go(self, title):
        self.page.get_by_test_id("stTopNavLink").filter(has_text=title).last.click()
        return self.settle()

    def tab(self, title):
        self.page.get_by_role("tab", name=title).click()
        return self.settle()

    def press(self, name):
        self.page.locator("summary", has_text=name).or_(
            self.page.get_by_role("button", name=name)
        ).first.click()
        return self.settle()

    def choose(self, label, option):
        """Choose an option in one of Streamlit's select boxes."""
        box = self.page.get_by_test_id("stSelectbox").filter(has=self.page.get_by_text(label, exact=True))
        # A list closes when the page scrolls.
        box.evaluate("box => box.scrollIntoView({block: 'center'})")
        self.settle()
        box.get_by_role("combobox").click()
        box.get_by_role("combobox").fill(option)
        self.page.get_by_role("option", name=option, exact=True).click()
        return self.settle()

    def select(self, label, option):
        """Choose an option in one of the stage's menus."""
        self.page.locator(".svm-stage").get_by_label(label, exact=True).select_option(label=option)
        return self.settle()

    def chosen(self, label):
        """Return what one of Streamlit's select boxes shows."""
        box = self.page.get_by_test_id("stSelectbox").filter(has=self.page.get_by_text(label, exact=True))
        return box.get_by_role("combobox").input_value()

    def reload(self):
        self.page.reload()
        return self.settle()

    def back(self):
        self.page.go_back()
        return self.settle()

    def type(self, label, value):
        box = self.page.get_by_label(f"{label}, typed", exact=True)
        box.fill(str(value))
        box.press("Enter")
        return self.settle()

    def upload(self, file, content=None, label="Upload your own table"):
        field = self.page.get_by_test_id("stFileUploader").filter(has_text=label).locator("input")
        emptied = field.element_handle()
        field.set_input_files(
            file if content is None else {"name": file, "mimeType": "text/csv", "buffer": content}
        )
        self.page.wait_for_function("field => !field.isConnected", arg=emptied)
        return self.settle()

    def download(self, name):
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name=name).click()
        return Path(started.value.path()).read_bytes()

    @property
    def readouts(self):
        pairs = "rows => rows.map(row => [...row.children].map(cell => cell.textContent))"
        return dict(self.page.locator(".svm-readouts > div").evaluate_all(pairs))

    def number(self, label):
        return as_number(self.readouts[label])

    @property
    def caption(self):
        return self.page.locator(".svm-caption").inner_text()

    @property
    def text(self):
        return self.page.locator("body").inner_text()

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.page.url).query))

    def plot(self, chart):
        return self.page.locator(f'[data-chart="{chart}"] .svm-plot')

    def heatmap(self, chart="validation"):
        return self.plot(chart).evaluate("plot => plot.data[0].z")

    def pixels(self, chart, x, y):
        return self.plot(chart).evaluate(_PIXELS, [float(x), float(y)])

    def click(self, chart, x, y):
        self.page.mouse.click(*self.pixels(chart, x, y))
        return self.settle()

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=8)
        self.page.mouse.up()
        return self.settle()

    def drag_point(self, chart, start, end):
        return self.drag(self.pixels(chart, *start), self.pixels(chart, *end))

    def keys(self, chart, *keys):
        self.page.locator(f'[data-chart="{chart}"] .svm-canvas').focus()
        for key in keys:
            self.page.keyboard.press(key)
        return self.settle()


def as_number(text):
    return float(text.split()[0].replace("−", "-").replace(",", "").rstrip("%°"))
