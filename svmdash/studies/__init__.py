"""One question each, answered in numbers."""
