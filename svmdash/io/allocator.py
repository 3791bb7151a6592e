"""Arrow's memory in a process whose address space is capped, as by `ulimit -v`."""

import sys
import threading

import psutil
import pyarrow as pa

if sys.platform == "linux":
    import resource

_ROOM_AT_FIRST_USE = 512 * 2**20
_switching = threading.Lock()


def is_capped() -> bool:
    return sys.platform == "linux" and resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


def spare_address_space() -> None:
    """Under a cap, keep Arrow's allocator from reserving a gigabyte, and use the system's from then on.

    Some of Arrow's functions use its own allocator whichever is chosen. That settles for a small
    reservation if a gigabyte is not to be had, so it is first used under a cap that is briefly lower.
    """
    with _switching:
        if sys.platform != "linux" or not is_capped() or pa.default_memory_pool().backend_name == "system":
            return
        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        lower = min(soft, psutil.Process().memory_info().vms + _ROOM_AT_FIRST_USE)
        resource.setrlimit(resource.RLIMIT_AS, (lower, hard))
        try:
            pa.allocate_buffer(1)
        finally:
            resource.setrlimit(resource.RLIMIT_AS, (soft, hard))
        pa.set_memory_pool(pa.system_memory_pool())
