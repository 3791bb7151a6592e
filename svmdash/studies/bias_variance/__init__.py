"""The numbers for the Bias and variance page."""
