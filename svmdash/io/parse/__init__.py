"""These modules turn text into cells, and cells into values."""
