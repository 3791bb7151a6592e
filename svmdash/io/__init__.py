"""This package turns a source, such as a file or a sample, into a Dataset."""
