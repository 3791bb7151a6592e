"""The report: one HTML file that opens offline, prints well and holds none of the table's rows."""
