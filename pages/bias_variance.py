from svmdash.ui.app.contents import View
from svmdash.ui.app.page import show_page
from svmdash.ui.views.bias_variance import curves, heatmap, resamples, scaling
from svmdash.wording import tr

VIEWS = [
    View("heatmap", tr("Heatmap"), heatmap.heatmap),
    View("curves", tr("Curves"), curves.curves),
    View("resamples", tr("Resamples"), resamples.resamples),
    View("scaling", tr("What scaling is worth"), scaling.scaling, "wine"),
]

if __name__ == "__main__":
    show_page(VIEWS)
