"""See how a support vector machine works, then tune one on your own table."""

from svmdash.data.dataset import Dataset
from svmdash.errors import InputError
from svmdash.io.loading import load
from svmdash.models.evaluate import Evaluation, evaluate
from svmdash.models.explain import explain
from svmdash.models.fit import fit
from svmdash.models.importance import importance
from svmdash.models.predict import predict
from svmdash.models.tuned_svc import TunedSVC
from svmdash.tuning.grid import Grid
from svmdash.tuning.sweep import sweep
from svmdash.tuning.tune import tune

__all__ = [
    "Dataset",
    "Evaluation",
    "Grid",
    "InputError",
    "TunedSVC",
    "evaluate",
    "explain",
    "fit",
    "importance",
    "load",
    "predict",
    "sweep",
    "tune",
]
