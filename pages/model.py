from svmdash.ui.app.contents import View
from svmdash.ui.app.page import show_page
from svmdash.ui.views.model import comparison, costs, evaluation, export, predictions, reasons, testing
from svmdash.wording import tr

VIEWS = [
    View("which", tr("Which model?"), comparison.which),
    View("costs", tr("Costs"), costs.costs),
    View("reasons", tr("What matters, and why"), reasons.reasons),
    View("test", tr("How good is it?"), testing.test),
    View("evaluate", tr("A score to publish"), evaluation.evaluation),
    View("predict", tr("Predict new rows"), predictions.predict),
    View("export", tr("Take it away"), export.export),
]

if __name__ == "__main__":
    show_page(VIEWS)
