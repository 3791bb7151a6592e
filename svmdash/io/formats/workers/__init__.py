"""These scripts each read one file in a process of their own; see `isolation`."""
