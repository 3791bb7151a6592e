from svmdash.ui.app.page import View, show_page
from svmdash.ui.views.bias_variance import curves, heatmap, resamples, scaling

show_page(
    [
        View("heatmap", "Heatmap", heatmap.heatmap),
        View("curves", "Curves", curves.curves),
        View("resamples", "Resamples", resamples.resamples),
        View("scaling", "What scaling is worth", scaling.scaling, "wine"),
    ],
)
