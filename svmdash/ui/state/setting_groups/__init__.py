"""The fields of `Settings`, grouped by what they are for."""
