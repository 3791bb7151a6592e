from svmdash.ui.app.page import View, show_page
from svmdash.ui.views import cost

show_page(
    [
        View("curves", "Cost curves", cost.curves, "overlapping", two_classes=True),
        View("objectives", "The objective", cost.objectives, "overlapping", two_classes=True),
        View(
            "logistic", "Against logistic regression", cost.against_logistic, "overlapping", two_classes=True
        ),
        View("convexity", "Convexity", cost.convexity, "overlapping", two_classes=True),
    ],
)
