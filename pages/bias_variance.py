from svmdash.ui.page import View, show_page
from svmdash.ui.views import heatmap, through_a_cell

show_page(
    [
        View("heatmap", "Heatmap", heatmap.heatmap),
        View("curves", "Curves", through_a_cell.curves),
        View("resamples", "Resamples", through_a_cell.resamples),
        View("scaling", "What scaling is worth", heatmap.scaling, "wine"),
    ],
)
