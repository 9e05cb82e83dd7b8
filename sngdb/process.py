"""Whether this process runs sngdb alone, as the command line and its workers do.

There, sngdb may load a library without its slow optional parts. In a user's program it may not.
"""

import gc
import signal
import sys
from time import monotonic

is_ours = False


def claim() -> None:
    global is_ours
    is_ours = True
    # At its usual pace, the cycle collector takes a fifth of the time of imports and of reading.
    gc.set_threshold(50_000)
    # DuckDB wants Python's lock after each task, and waits this long for a thread that has it.
    sys.setswitchinterval(0.001)


def stop_cleanly_when_told() -> None:
    """Take `kill`, `timeout` and a closed terminal as Ctrl-C, which leaves nothing on the disk."""
    deaf_until = 0.0

    def stop(*_: object) -> None:
        nonlocal deaf_until
        if monotonic() > deaf_until:
            deaf_until = monotonic() + 1  # `timeout` sends its signal twice.
            raise KeyboardInterrupt

    for known in signal.Signals:
        if known.name in ("SIGTERM", "SIGHUP") and signal.getsignal(known) == signal.SIG_DFL:
            signal.signal(known, stop)
