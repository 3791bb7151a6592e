from svmdash.ui.app.page import View, show_page
from svmdash.ui.views.bias_variance import curves, heatmap, resamples, scaling
from svmdash.wording import tr

show_page(
    [
        View("heatmap", tr("Heatmap"), heatmap.heatmap),
        View("curves", tr("Curves"), curves.curves),
        View("resamples", tr("Resamples"), resamples.resamples),
        View("scaling", tr("What scaling is worth"), scaling.scaling, "wine"),
    ],
)
