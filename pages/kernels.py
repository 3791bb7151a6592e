from svmdash.ui.app.page import View, show_page
from svmdash.ui.views.kernels import feature_maps, gallery, histograms, landmarks, strings

show_page(
    [
        View("landmarks", "Landmarks", landmarks.by_hand, two_classes=True),
        View("lift", "Lift", feature_maps.lift, "rings", two_classes=True),
        View("terms", "Polynomial terms", feature_maps.terms, "xor", two_classes=True),
        View("every_row", "Every row a landmark", landmarks.every_row, two_classes=True),
        View("gram", "Gram matrix", landmarks.gram_matrix, two_classes=True),
        View("gallery", "Gallery", gallery.gallery),
        View("histograms", "Histograms", histograms.histograms, "digits"),
        View("strings", "Strings", strings.strings, "dna", two_classes=True),
    ],
)
