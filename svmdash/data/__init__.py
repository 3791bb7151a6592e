"""Bytes to table to Dataset; samples; preprocessing; splits."""
