"""Bytes to table to Dataset; samples; preprocessing; splits."""

import os

# Arrow's own allocator reserves a gigabyte of address space, which a capped process may not have to spare.
os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
