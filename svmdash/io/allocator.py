"""Arrow's memory in a process whose address space is capped, as by `ulimit -v`."""

import sys

import pyarrow as pa


def is_capped() -> bool:
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


def spare_address_space() -> None:
    """Under a cap, have Arrow use the system's allocator, as its own reserves a gigabyte at first use."""
    if is_capped():
        pa.set_memory_pool(pa.system_memory_pool())
