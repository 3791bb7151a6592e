"""The figures of the Bias and variance page."""
