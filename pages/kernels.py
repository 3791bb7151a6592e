from svmdash.ui.app.contents import View
from svmdash.ui.app.page import show_page
from svmdash.ui.views.kernels import (
    every_row,
    feature_maps,
    gallery,
    gram,
    histograms,
    landmarks,
    strings,
    trick,
)
from svmdash.wording import tr

VIEWS = [
    View("landmarks", tr("Landmarks"), landmarks.by_hand, two_classes=True),
    View("every_row", tr("Landmarks"), every_row.every_row, two_classes=True),
    View("gram", tr("Landmarks"), gram.gram_matrix, two_classes=True),
    View("lift", tr("More features"), feature_maps.lift, "rings", two_classes=True),
    View("terms", tr("More features"), feature_maps.terms, "xor", two_classes=True),
    View("trick", tr("The kernel trick"), trick.kernel_trick),
    View("histograms", tr("Counts and text"), histograms.histograms, "digits"),
    View("strings", tr("Counts and text"), strings.strings, "dna", two_classes=True),
    View("gallery", tr("Gallery"), gallery.gallery),
]

if __name__ == "__main__":
    show_page(VIEWS)
