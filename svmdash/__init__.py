"""See how a support vector machine works, then tune one on your own table."""

from svmdash.data.dataset import Dataset
from svmdash.errors import InputError
from svmdash.io.loading import load
from svmdash.models.fit import fit
from svmdash.tuning.grid import Grid
from svmdash.tuning.sweep import sweep

__all__ = ["Dataset", "Grid", "InputError", "fit", "load", "sweep"]
