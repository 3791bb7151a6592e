"""This module compiles every loop before it is needed. Run as a script, it fills numba's cache."""

import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    # The package's own __init__ imports pandas and scikit-learn, which would double this process's size.
    from types import ModuleType

    sys.modules["svmdash"] = ModuleType("svmdash")
    sys.modules["svmdash"].__path__ = [str(Path(__file__).parents[1])]
    sys.modules["scipy"] = None  # type: ignore[assignment]  # numba would load its BLAS, which no loop uses.

import numpy as np

from svmdash.svm import counting, pairwise
from svmdash.svm.compiled import DIGEST, SOURCES, MatrixBuffer
from svmdash.svm.voting import fit_one_vs_one


def is_needed() -> bool:
    """Say whether numba has a folder for its cache, and that lacks the loops as they are now."""
    folder = _cache_folder()
    if folder is None:
        return False
    changed = max(each.stat().st_mtime for each in SOURCES)
    return not any(
        each.stat().st_mtime > changed for each in folder.glob(f"voting._fit_pairs_loop_{DIGEST}*")
    )


def fill_cache() -> None:
    """Compile in a child process, as compiling holds the GIL and leaves 100 MB behind."""
    folder = _cache_folder()
    for stale in folder.glob("*.nb[ci]") if folder else ():
        if DIGEST not in stale.name:
            stale.unlink(missing_ok=True)
    subprocess.run([sys.executable, "-P", __file__], check=False)


def use_every_loop() -> None:
    """Call each loop on a tiny problem, which loads it from the cache or else compiles it."""
    points = np.eye(2, 20)
    codes = np.arange(2, dtype=np.int64)
    distances = MatrixBuffer().matrix(2, 2)
    gram = MatrixBuffer().matrix(2, 2)
    pairwise.squared_distances(points[:, :2], points[:, :2], distances)
    pairwise.squared_distances(points, points, distances)
    pairwise.power(distances, 2.0, gram)
    pairwise.select(distances, codes, codes, gram)
    pairwise.decay(distances, 1.0, gram)
    counting.count_outcomes(np.zeros((1, 2), np.uint8), codes, 0, 2, np.ones(2), np.zeros((1, 3, 2)))
    counting.roc_auc(np.zeros((1, 2, 2)), 0, 1, 2, np.zeros(1))
    # This comes last, as `is_needed` looks for its file.
    fit_one_vs_one(gram, 2, np.arange(3), np.ones(2), np.ones(1), True, np.zeros(1, np.uint8))


def _cache_folder() -> Path | None:
    folder = counting.count_outcomes.stats.cache_path
    return Path(folder) if folder else None


if __name__ == "__main__":
    use_every_loop()
