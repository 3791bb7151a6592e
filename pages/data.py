from svmdash.ui.app.page import View, show_page
from svmdash.ui.views import data

show_page(
    [View("overview", "Overview", data.overview, "mixed"), View("columns", "Columns", data.columns, "mixed")]
)
