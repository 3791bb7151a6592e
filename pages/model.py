from svmdash.ui.page import View, show_page
from svmdash.ui.views import model, take_away, testing

show_page(
    [
        View("which", "Which model?", model.which),
        View("test", "How good is it?", testing.test),
        View("predict", "Predict new rows", take_away.predict),
        View("export", "Take it away", take_away.export),
    ],
)
