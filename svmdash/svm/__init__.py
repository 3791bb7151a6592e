"""This package holds the kernels, the compiled solver and the path along C."""
