from svmdash.ui.app.page import View, show_page
from svmdash.ui.views import margin

show_page(
    [
        View("geometry", "The margin", margin.geometry, "outlier", two_classes=True),
        View("outlier", "One outlier", margin.outlier, "outlier", two_classes=True),
        View("beat", "Beat the solver", margin.beat_the_solver, "separable", two_classes=True),
    ],
)
