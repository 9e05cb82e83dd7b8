"""Whether this process runs sngdb alone, as the command line and its workers do.

There, sngdb may load a library without its slow optional parts. In a user's program it may not.
"""

import gc
import sys

is_ours = False


def claim() -> None:
    global is_ours
    is_ours = True
    # At its usual pace, the cycle collector takes a fifth of the time of imports and of reading.
    gc.set_threshold(50_000)
    # DuckDB wants Python's lock after each task, and waits this long for a thread that has it.
    sys.setswitchinterval(0.001)
