"""This module cross-validates one kernel over a grid of C and the kernel's own setting."""

from typing import Any

from svmdash.data.dataset import Dataset
from svmdash.runtime.progress import Progress, checked_progress
from svmdash.tuning.grid import Grid
from svmdash.tuning.preview import fill_with_preview
from svmdash.tuning.ranges import GRID_SIZE, default_Cs, default_values
from svmdash.tuning.rechecks import recheck
from svmdash.tuning.search import Search
from svmdash.tuning.spec import ClassWeight, axis_values, model_spec, positive_values


def sweep(
    data: Dataset,
    *,
    kernel: str | None = None,
    C: Any = None,
    sigma: Any = None,
    degree: Any = None,
    k: Any = None,
    scaling: str | None = None,
    metric: str = "auto",
    class_weight: ClassWeight = "auto",
    cv: Any = None,
    text: str | None = None,
    seed: int = 0,
    size: int = GRID_SIZE,
    progress: Progress | None = None,
) -> Grid:
    """Cross-validate an SVM for every pair of C and σ (or degree, or k).

    Parameters
    ----------
    data : Dataset
        The training rows. Whatever is learned from them is learned inside each fold.
    kernel, scaling : str, optional
        By default, the Gaussian kernel with standard scaling, or the string kernel for a table of text.
    C, sigma, degree, k : number or list of numbers, optional
        The values to try. A range that is left out suits the data, and is extended while the best cell lies
        on an edge where the score still rises.
    metric : {"auto", "accuracy", "balanced_accuracy", "f1_macro", "roc_auc"}
        "auto" is accuracy, or balanced accuracy where one class is rare.
    class_weight : {"auto", "balanced", None} or dict
        A factor on C for each class. "auto" is "balanced" where one class is rare.
    cv : int, scikit-learn splitter or list of (training, validation) positions, optional
        By default, the validation part of `data` if it has one, and otherwise five folds.
    text : str, optional
        The column that a text kernel reads. By default, the one with the most text.
    seed : int
        The seed of the folds, and of the sample of a large table.
    size : int
        The number of values in a default range of C or σ.
    progress : Progress, optional
        Lets another thread follow or stop the work. Its `peek` gives the grid so far. On a large table
        that is soon a whole grid from a small sample, whose `provisional` cells then become exact.

    Returns
    -------
    Grid
        The scores of every cell. `best` holds the keywords for `fit`.

    Examples
    --------
    >>> import svmdash
    >>> from sklearn.datasets import load_iris
    >>> data = svmdash.load(load_iris(as_frame=True).frame, "target")
    >>> svmdash.sweep(data, C=[0.1, 1, 10], sigma=[1, 3]).validation.shape
    (3, 2)
    """
    is_watched = progress is not None
    progress = checked_progress(progress)
    spec = model_spec(data, kernel, scaling, class_weight, text)
    size = positive_values("size", size, range(2, 101)).item()
    Cs = None if C is None else positive_values("C", C)
    given = axis_values(spec.kernel, sigma=sigma, degree=degree, k=k)
    values = default_values(data, spec, size) if given is None else given
    search = Search.planned(
        data, [spec], cv=cv, metric=metric, seed=seed, Cs=size if Cs is None else len(Cs), values=len(values)
    )
    if Cs is None:
        Cs = default_Cs(spec.kernel, search.sampled_share, size)

    grid = search.blank_grid(spec, Cs, values)
    steps = 1 if search.sampled_share == 1 else 2
    step = progress.step(0, steps)
    grid = fill_with_preview(search, grid, progress, step) if is_watched else search.fill(grid, step)
    grid = search.extend(grid, progress, Cs=C is None, values=given is None)
    return recheck(search, grid, progress.step(1, steps))
