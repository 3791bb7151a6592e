"""The figures of the Kernels page."""
