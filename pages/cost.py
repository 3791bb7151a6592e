from svmdash.ui.app.contents import View
from svmdash.ui.app.page import show_page
from svmdash.ui.views.cost.convexity import convexity
from svmdash.ui.views.cost.curves import curves
from svmdash.ui.views.cost.logistic import against_logistic
from svmdash.ui.views.cost.objectives import objectives
from svmdash.wording import tr

VIEWS = [
    View("curves", tr("Cost curves"), curves, "overlapping", two_classes=True),
    View("objectives", tr("The objective"), objectives, "overlapping", two_classes=True),
    View("logistic", tr("Against logistic regression"), against_logistic, "overlapping", two_classes=True),
    View("convexity", tr("Convexity"), convexity, "overlapping", two_classes=True),
]

if __name__ == "__main__":
    show_page(VIEWS)
