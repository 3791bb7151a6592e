"""Kernels, the compiled solver and the path along C."""
