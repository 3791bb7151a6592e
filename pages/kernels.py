from svmdash.ui.page import View, show_page
from svmdash.ui.views import curving, landmarks, other_kernels

show_page(
    [
        View("landmarks", "Landmarks", landmarks.by_hand, two_classes=True),
        View("lift", "Lift", curving.lift, "rings", two_classes=True),
        View("terms", "Polynomial terms", curving.terms, "xor", two_classes=True),
        View("every_row", "Every row a landmark", landmarks.every_row, two_classes=True),
        View("gram", "Gram matrix", landmarks.gram_matrix, two_classes=True),
        View("gallery", "Gallery", other_kernels.gallery),
        View("histograms", "Histograms", other_kernels.histograms, "digits"),
        View("strings", "Strings", other_kernels.strings, "dna", two_classes=True),
    ],
)
