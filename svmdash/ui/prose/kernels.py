"""The lessons of the Kernels page."""

from svmdash.ui.stage.explanation import Prose
from svmdash.wording import tr

LIFT = Prose(
    first=tr("Drag Lift down to 0 and up again. Drag the 3-D chart to turn it."),
    looking=(
        tr(
            "No straight line can separate a ring from the points inside it. So we give each point a third "
            "feature, x₁² + x₂², and draw it as height. The further a point is from the origin, the higher "
            "it rises."
        ),
        tr(
            "A linear SVM on three features has a flat plane as its boundary. The solid curve is where "
            "that plane cuts the lifted surface. Seen from above, the cut is a circle."
        ),
    ),
    takeaway=(
        tr(
            "A feature map φ makes new features from the old ones. A boundary that is flat among the "
            "new features is curved among the old ones, so a linear model can learn a curve."
        ),
    ),
)

TERMS = Prose(
    first=tr("Switch on x₁x₂. Then try other features, and other data in the sidebar."),
    looking=(
        tr(
            "Each button adds one feature, which is made by multiplying x₁ and x₂. A linear SVM learns one "
            "weight for each feature. The solid curve is its boundary, the dotted curves are the edges of "
            "its margin, and the outlined points are its support vectors."
        ),
    ),
    takeaway=(
        tr(
            "The model is still linear in θ, so it is trained in the same way as before. Only the "
            "features are new."
        ),
        tr(
            "With many columns there are far too many products to make. Landmarks and the kernel trick "
            "both avoid that problem."
        ),
    ),
)

LANDMARKS = Prose(
    first=tr("Drag the probe ★ towards l₁, and watch f₁ rise to 1. Click the chart to add a landmark."),
    looking=(
        tr(
            "Each landmark l gives every point one new feature f: its similarity to that landmark. f is "
            "1 at the landmark, and falls towards 0 with distance. σ sets how quickly it falls. The "
            "second chart shows each feature, with a star at the probe's distance."
        ),
        tr(
            "The decision score is a weighted sum of these features. Set the weights θ with the "
            "sliders, or press Learn θ to let a linear SVM choose them. You can drag a landmark, or "
            "click it to remove it."
        ),
    ),
    takeaway=(
        tr(
            "With θ = (−0.5, 1, 1, 0), z is positive only near l₁ and l₂, so the area around them is "
            "class 1. Far from all landmarks, every f is almost 0, and θ₀ decides the class."
        ),
        tr(
            "A few landmarks are enough for a curved boundary. Choose Every row to see where landmarks "
            "usually come from."
        ),
    ),
)

EVERY_ROW = Prose(
    first=tr("Drag Landmarks to the right, and watch the first boundary become like the second."),
    looking=(
        tr(
            "In the first chart, some training rows are the landmarks, and a linear SVM learns a weight "
            "for each. The second chart is a kernel SVM with the Gaussian kernel, in which every "
            "training row is a landmark."
        ),
        tr(
            "About a third of the rows are not drawn. They are kept for validation, and both scores are "
            "measured on them. The last chart shows that score for each number of landmarks."
        ),
    ),
    takeaway=(
        tr(
            "You do not have to choose landmarks: use every training row. A large σ then gives a smooth "
            "boundary with high bias, and a small σ gives a detailed one with high variance."
        ),
        tr(
            "The two models are close, but they are not the same. The kernel SVM's penalty is θᵀKθ, "
            "where K is the Gram matrix. With it, only the support vectors get a weight that is not "
            "zero."
        ),
    ),
)

GRAM = Prose(
    first=tr("Drag σ to both ends, and watch the matrix. Click a point to see its row."),
    looking=(
        tr(
            "The Gram matrix K holds the similarity k of every pair of rows. A stronger colour is a "
            "larger k. The rows are sorted by class, and then from left to right, so similar rows are "
            "close together. Row numbers are those of the table."
        ),
        tr(
            "The boxed row belongs to the ringed point. The bars show the same numbers, which are this "
            "point's features when every row is a landmark."
        ),
    ),
    takeaway=(
        tr(
            "The Gram matrix and the labels are all that the solver needs. With a very small σ, each "
            "row is similar only to itself, and the model overfits. With a very large σ, all rows look "
            "alike, and it underfits. A good σ lies between."
        ),
    ),
)

TRICK = Prose(
    first=tr("Drag x and x′, and compare φ(x) · φ(x′) with k(x, x′). Then raise d and n."),
    looking=(
        tr(
            "The feature map φ turns a point into all products of its columns up to degree d, each with "
            "a fixed factor. The bars multiply the two points' values of each feature, so their sum is "
            "the dot product φ(x) · φ(x′)."
        ),
        tr(
            "The polynomial kernel k gives the same number without making any feature. The last chart "
            "counts the multiplications of both ways, for rows with n columns. It does not count the "
            "work of making the features."
        ),
    ),
    takeaway=(
        tr(
            "An SVM uses the points only through dot products, both to train and to predict. Replace "
            "each dot product by k, and you get the SVM on all these features at almost no extra cost. "
            "This is the kernel trick."
        ),
        tr("The Gaussian kernel stands for infinitely many features, and it is about as quick to compute."),
    ),
)

HISTOGRAMS = Prose(
    first=tr("Change the second row, and see which rows give a large k. Then switch the kernel."),
    looking=(
        tr(
            "A histogram is a row of counts, and each count is a bin. In a picture, the bins can be the "
            "amounts of ink in its pixels. The first two charts are two rows, and the third shows what "
            "each bin adds to the kernel's sum."
        ),
        tr(
            "The intersection kernel adds up what the two rows have in common. The chi-square kernel "
            "adds up their differences, and σ turns that distance into a similarity. The same "
            "difference counts for more in an almost empty bin than in a full one."
        ),
    ),
    takeaway=(
        tr(
            "A kernel says what it means for two rows to be similar, so choose one that suits the data. "
            "It is useful if rows of one class are more similar on average. Single pairs can be "
            "exceptions."
        ),
        tr("Neither of these kernels can take negative values, so the columns must not be standardised."),
    ),
)

STRINGS = Prose(
    first=tr("Type two similar words in the boxes. Then change the substring length."),
    looking=(
        tr(
            "The string kernel counts every substring of one length in each text. Its value k is the "
            "cosine of the two lists of counts. The first chart shows the substrings that add the most "
            "to it."
        ),
        tr(
            "The second chart comes from an SVM that is fitted on the table's texts. It has one weight "
            "for each substring, and the bars show the largest."
        ),
    ),
    takeaway=(
        tr(
            "An SVM does not need columns of numbers. It needs only a kernel that compares two rows, so it "
            "can classify texts or DNA. Longer substrings say more, but they are less often shared, so the "
            "similarity of two texts usually falls."
        ),
    ),
)

GALLERY = Prose(
    first=tr("Choose other data in the sidebar, such as Rings or Wine, and see which kernels do well."),
    looking=(
        tr(
            "Each kernel is tuned on the same rows and folds. The number beside its name is its "
            "validation score, and its best settings are under its picture."
        ),
        tr(
            "If the table has two columns, the picture is the tuned model's boundary. With more "
            "columns, no flat picture can show the boundary, so the picture marks the model's mistakes."
        ),
    ),
    takeaway=(
        tr(
            "No kernel is best for all data, and a small difference between scores may be chance. The "
            "Gaussian kernel is a good first choice. The linear kernel is often enough when there are "
            "many features and few rows."
        ),
    ),
)
