from svmdash.ui.app.contents import View
from svmdash.ui.app.page import show_page
from svmdash.ui.views.margin.beat import beat_the_solver
from svmdash.ui.views.margin.classes import more_classes
from svmdash.ui.views.margin.geometry import geometry
from svmdash.ui.views.margin.outlier import outlier
from svmdash.ui.views.margin.solver import watch_the_solver
from svmdash.wording import tr

VIEWS = [
    View("geometry", tr("The margin"), geometry, "outlier", two_classes=True),
    View("outlier", tr("One outlier"), outlier, "outlier", two_classes=True),
    View("beat", tr("Beat the solver"), beat_the_solver, "separable", two_classes=True),
    View("solver", tr("Watch the solver"), watch_the_solver, "overlapping", two_classes=True),
    View("classes", tr("More than two classes"), more_classes, "three_classes"),
]

if __name__ == "__main__":
    show_page(VIEWS)
