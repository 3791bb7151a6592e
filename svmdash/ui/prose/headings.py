"""The headings of every explanation."""

from svmdash.wording import tr

HEADINGS: dict[str, str] = {
    "first": tr("Try first"),
    "looking": tr("What you are looking at"),
    "formulas": tr("The formulas, with your numbers"),
    "takeaway": tr("What to take away"),
    "terms": tr("Terms and symbols on this page"),
}
