"""This package cross-validates SVMs and chooses their settings."""
