"""See how a support vector machine works, then tune one on your own table."""

from svmdash.data.dataset import Dataset
from svmdash.data.loading import load
from svmdash.errors import InputError
from svmdash.studies.fit import fit
from svmdash.studies.grid import Grid
from svmdash.studies.sweep import sweep

__all__ = ["Dataset", "Grid", "InputError", "fit", "load", "sweep"]
