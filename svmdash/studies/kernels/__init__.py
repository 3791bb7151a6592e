"""The numbers for the Kernels page."""
