from svmdash.ui.app.page import View, show_page
from svmdash.ui.views import data
from svmdash.wording import tr

show_page(
    [
        View("overview", tr("Overview"), data.overview, "mixed"),
        View("columns", tr("Columns"), data.columns, "mixed"),
    ]
)
