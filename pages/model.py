from svmdash.ui.app.page import View, show_page
from svmdash.ui.views.model import comparison, evaluation, export, predictions, testing

show_page(
    [
        View("which", "Which model?", comparison.which),
        View("test", "How good is it?", testing.test),
        View("evaluate", "A score to publish", evaluation.evaluation),
        View("predict", "Predict new rows", predictions.predict),
        View("export", "Take it away", export.export),
    ],
)
