"""Each module reads one format of file."""
