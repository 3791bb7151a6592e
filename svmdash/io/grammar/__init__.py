"""The grammar of one cell. It uses the standard library alone, as exported scripts carry its source."""
