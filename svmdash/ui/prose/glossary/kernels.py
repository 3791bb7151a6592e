"""The terms of kernels and feature maps."""

from svmdash.ui.stage.explanation import Term
from svmdash.wording import tr

TERMS = (
    Term(
        tr("kernel"),
        tr(
            "A function k(x, x′) that says how similar two rows are. It equals a dot product of "
            "features that are made from the two rows."
        ),
        symbols=("k",),
    ),
    Term(
        tr("kernel trick"),
        tr(
            "The SVM uses rows only through dot products. A kernel gives those directly, so the "
            "features themselves never have to be computed."
        ),
    ),
    Term(
        tr("feature map"),
        tr("A rule φ that makes new features from a row, such as the squares and products of its columns."),
        symbols=("φ",),
    ),
    Term(
        tr("landmark"),
        tr(
            "A fixed point l that rows are compared with. It gives each row one feature f, which is 1 "
            "at the landmark and almost 0 far from it."
        ),
        symbols=("l", "f"),
    ),
    Term(
        tr("kernel width"),
        tr(
            "σ says how far a point's influence reaches. A small σ gives a boundary with fine detail, "
            "and a large σ gives a smooth one."
        ),
        symbols=("σ",),
    ),
    Term(
        tr("gamma"),
        tr(
            "scikit-learn's way to give the kernel width. For the Gaussian kernel γ = 1/(2σ²), so a "
            "large γ is a small σ."
        ),
        symbols=("γ",),
    ),
    Term(
        tr("Gram matrix"),
        tr("The table K of k(xᵢ, xⱼ) for every pair of training rows."),
        symbols=("K",),
    ),
    Term(
        tr("degree"),
        tr("The highest total power in a polynomial. x₁²x₂ has degree 3."),
        symbols=("d",),
    ),
    Term(
        tr("factorial"),
        tr("n! is 1 × 2 × … × n. For example, 4! = 24."),
        symbols=("!",),
    ),
    Term(
        tr("linear kernel"),
        tr("The plain dot product x · x′. It gives a straight boundary."),
    ),
    Term(
        tr("Gaussian kernel"),
        tr(
            "exp(−‖x − x′‖² / 2σ²): 1 for two equal rows, and almost 0 for rows that are many σ apart. "
            "It is also called the RBF kernel."
        ),
        forms=(tr("Gaussian"),),
    ),
    Term(
        tr("Laplacian kernel"),
        tr("Like the Gaussian kernel, but its distance is the sum of the columns' absolute differences."),
        forms=(tr("Laplacian"),),
    ),
    Term(
        tr("polynomial kernel"),
        tr("(x · x′ / n + 1)ᵈ. It stands for all products of up to d columns."),
        forms=(tr("polynomial"),),
    ),
    Term(
        tr("histogram"),
        tr("A row of counts, such as how often each colour occurs in a picture. Each count is a bin."),
        forms=(tr("bin"),),
    ),
    Term(
        tr("chi-square"),
        tr(
            "A distance between two histograms. It adds up each bin's squared difference, divided by "
            "the total of the two values."
        ),
        symbols=("χ²", "χ"),
    ),
    Term(
        tr("intersection"),
        tr("A kernel for histograms. It adds up the smaller of the two values in each bin."),
    ),
    Term(
        tr("substring"),
        tr(
            "A run of characters inside a text: “ban” and “nan” are substrings of “banana”. The string "
            "kernel counts those of length k."
        ),
        symbols=("k",),
        forms=(tr("string kernel"),),
    ),
    Term(
        tr("cosine"),
        tr(
            "The dot product of two lists, divided by both their norms. For counts it is 1 if the "
            "proportions are equal, and 0 if nothing is shared."
        ),
    ),
    Term(
        tr("tf-idf"),
        tr("A way to count the words of a text. A word that occurs in few texts counts more."),
        forms=(tr("words kernel"),),
    ),
)
