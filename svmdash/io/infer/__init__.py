"""These modules decide what each column holds, and which one is the label."""
