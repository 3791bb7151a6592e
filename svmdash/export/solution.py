"""A fitted model's solution. A script loads it, as a new fit by LIBSVM could be slow or could differ."""

import hashlib
import io
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.pipeline import Pipeline

from svmdash.models.large_fits import store_solution
from svmdash.models.scorer import Scorer

SOLUTION_FILE = "solution.npz"
LEARNED_ATTRIBUTES = ("weights_", "components_")


def needs_solution(model: Pipeline) -> bool:
    """Return whether the model has support vectors. A script repeats a large linear fit exactly."""
    return Scorer(model).has_support_vectors


def solution_bytes(model: Pipeline, script: bytes, table: bytes) -> bytes:
    scorer = Scorer(model)
    svm, vectors = scorer.svm, scorer.support_vectors
    flip = -1 if len(svm.classes_) == 2 else 1  # scikit-learn reverses LIBSVM's sign for two classes.
    arrays = {
        "digest": digest_of(script, table),
        "codes": np.repeat(np.arange(len(svm.classes_)), svm.n_support_),
        "dual": flip * (svm.dual_coef_.toarray() if sparse.issparse(svm.dual_coef_) else svm.dual_coef_),
        "intercepts": flip * svm.intercept_,
    }
    # Another version of scikit-learn may grow other trees, whose weights would not suit these vectors.
    for name in LEARNED_ATTRIBUTES:
        if hasattr(model[-2], name):
            arrays[name] = getattr(model[-2], name)
    if sparse.issparse(vectors):
        arrays |= {"data": vectors.data, "indices": vectors.indices, "indptr": vectors.indptr}
        arrays["shape"] = vectors.shape
    else:
        arrays["vectors"] = vectors
    packed = io.BytesIO()
    np.savez(packed, **arrays)
    return packed.getvalue()


def digest_of(script: bytes, table: bytes) -> str:
    return hashlib.sha256(script + table).hexdigest()


def load_solution(model: Pipeline, X: pd.DataFrame, y: pd.Series, script: Path) -> bool:
    """Give the model the solution that svmdash found, unless this script or its table has been changed."""
    path = script.with_name(SOLUTION_FILE)
    saved = {}
    if path.exists():
        with np.load(path) as archive:
            saved = dict(archive)
    if str(saved.get("digest")) != digest_of(script.read_bytes(), script.with_name("table.csv").read_bytes()):
        print(
            f"{SOLUTION_FILE} is missing or out of date. Fitting again, which may be slow.", file=sys.stderr
        )
        return False
    if "vectors" in saved:
        vectors = saved["vectors"]
    else:
        vectors = sparse.csr_matrix((saved["data"], saved["indices"], saved["indptr"]), tuple(saved["shape"]))
    model[:-1].fit(X, y)
    for name in saved.keys() & LEARNED_ATTRIBUTES:
        setattr(model[-2], name, saved[name])
    svm = model[-1]
    store_solution(svm, np.unique(y), vectors, saved["codes"], saved["dual"], saved["intercepts"])
    svm.shape_fit_ = vectors.shape
    if callable(svm.kernel):
        # For a kernel given as a function, scikit-learn keeps the points under this name.
        svm._BaseLibSVM__Xfit = vectors
        svm.support_vectors_ = np.empty((0, 0))
    return True
