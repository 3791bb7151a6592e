from svmdash.ui.app.contents import View
from svmdash.ui.app.page import show_page
from svmdash.ui.views import data
from svmdash.wording import tr

VIEWS = [
    View("overview", tr("Overview"), data.overview, "mixed"),
    View("columns", tr("Columns"), data.columns, "mixed"),
]

if __name__ == "__main__":
    show_page(VIEWS)
