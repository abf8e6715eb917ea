"""Keep the memory of a very long table close to what its columns need."""

import ctypes
import sys

#: In a shorter table, time matters more than memory.
MANY_ROWS = 1_000_000


def release_freed_memory(rows: int) -> None:
    """After work on many `rows`, hand freed memory back to the system.

    On Linux, the C library keeps what many small arrays have left, though it is in pieces too
    small for a long column, and Arrow's strings cannot use it at all.
    """
    if sys.platform == "linux" and rows >= MANY_ROWS:
        trim = getattr(ctypes.CDLL(None), "malloc_trim", None)  # musl has none
        if trim is not None:
            trim(0)
