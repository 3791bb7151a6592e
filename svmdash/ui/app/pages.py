"""The pages, in the order of the navigation."""

from svmdash.wording import tr

PAGES = {
    "home": tr("Home"),
    "cost": tr("Cost"),
    "margin": tr("Margin"),
    "kernels": tr("Kernels"),
    "data": tr("Data"),
    "bias_variance": tr("Tune"),
    "model": tr("Model"),
}

GROUPS = {"home": tr("Learn"), "data": tr("Your data")}
"""The headings of the navigation, each by the page that it stands before."""

MENU_TITLES = PAGES | {"bias_variance": tr("Tune (bias and variance)")}
"""Tuning is also the lesson on bias and variance, and a learner looks for it by that name."""


QUESTIONS = {
    "home": tr("What does a support vector machine do?"),
    "cost": tr("What does a mistake cost?"),
    "margin": tr("Why this line?"),
    "kernels": tr("How does a line learn to bend?"),
    "data": tr("What is in this table?"),
    "bias_variance": tr("Which C and σ suit this data?"),
    "model": tr("Can I trust this model?"),
}


def url_path_of(page: str) -> str:
    return "" if page == "home" else page
