"""A browser tab without the browser: it runs pages as `show_page` does, and keeps their history."""

import time
from unittest.mock import MagicMock, patch
from urllib.parse import parse_qsl, urlsplit

from svmdash.ui.app import page as frame
from svmdash.ui.app import sidebar
from svmdash.ui.app.contents import open_view, views_of
from svmdash.ui.app.pages import PAGES
from svmdash.ui.controls import widgets
from svmdash.ui.stage.scene import draw_scene
from svmdash.ui.state import address
from svmdash.ui.state.results import solver_ready
from svmdash.ui.state.saved import receive_table
from svmdash.ui.state.session import Session


def views_by_page():
    return {page: views_of(page) for page in sorted(PAGES)}


class Tab:
    def __init__(self, link="/"):
        solver_ready.set()
        self.session = Session()
        self.history, self.future = [], []
        self.open(link)

    @property
    def workspace(self):
        return self.session.workspace

    @property
    def settings(self):
        return self.session.settings

    def open(self, link):
        parts = urlsplit(link)
        return self._follow(parts.path.strip("/") or "home", dict(parse_qsl(parts.query)))

    def reload(self):
        self.session.leave()
        return self._follow(*self.history[-1])

    def back(self):
        self.history.pop()
        return self._follow(*self.history[-1])

    def _follow(self, page, query):
        self.page = page
        frame.follow_address(self.session, page, views_by_page()[page], query)
        return self.draw()

    def go(self, page, view=None):
        self.page = page
        self.workspace.update(view=view)
        return self.draw()

    def draw(self):
        self.page = self.session.destination or self.page
        self.session.destination = None
        self.view = open_view(self.session, views_by_page()[self.page])
        self.scene = draw_scene(self.session, self.view.draw)
        while self.scene.status:
            time.sleep(0.02)
            self.scene = draw_scene(self.session, self.view.draw)
        entry = (self.page, address.record(self.session, self.page))
        if self.history[-1:] != [entry]:
            self.history.append(entry)
        return self

    def send(self, name, value=None):
        """Use a control or a chart on the stage."""
        self.scene.handlers[name](value)
        return self.draw()

    def tap(self, chart, x, y):
        return self.send(chart, {"kind": "tap", "x": float(x), "y": float(y)})

    def upload(self, content, name="rows.csv"):
        receive_table(self.session, name, content)
        return self.draw()

    def download(self, name):
        with patch("streamlit.download_button") as button:
            for element in [*self.scene.above, *self.scene.below]:
                element()
        content = next(call.args[1] for call in button.call_args_list if call.args[2] == name)
        return content() if callable(content) else content

    @property
    def controls(self):
        return {each.name: each for each in self.scene.controls}

    @property
    def sidebar(self):
        """Each widget's value and callback, by its label."""
        shown = {}

        def bound(widget, label, value, on, /, **options):
            shown[label] = value, on

        with (
            patch.multiple(widgets, bound=bound, st=MagicMock()),
            patch.multiple(sidebar, bound=bound, st=MagicMock()),
        ):
            sidebar.sidebar(self.session, self.view.two_classes)
        return shown

    def choose(self, label, value):
        self.sidebar[label][1](value)
        return self.draw()
