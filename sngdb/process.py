"""Whether this process runs sngdb alone, as the command line and its workers do.

There, sngdb may load a library without its slow optional parts. In a user's program it may not.
"""

import gc

is_ours = False


def claim() -> None:
    global is_ours
    is_ours = True
    # At its usual pace, the cycle collector takes a fifth of the time of imports and of reading.
    gc.set_threshold(50_000)
