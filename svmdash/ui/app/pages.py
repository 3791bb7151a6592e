"""The pages, in the order of the navigation."""

from svmdash.wording import tr

PAGES = {
    "home": tr("Home"),
    "cost": tr("Cost"),
    "margin": tr("Margin"),
    "kernels": tr("Kernels"),
    "bias_variance": tr("Bias and variance"),
    "data": tr("Data"),
    "model": tr("Model"),
}


QUESTIONS = {
    "home": tr("What does a support vector machine do?"),
    "cost": tr("What does a mistake cost?"),
    "margin": tr("Why this line?"),
    "kernels": tr("How does a line learn to bend?"),
    "bias_variance": tr("Which C and σ suit this data?"),
    "data": tr("What is in this table?"),
    "model": tr("Can I trust this model?"),
}
