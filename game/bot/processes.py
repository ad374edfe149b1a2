"""How a worker process is started, and how it is kept from outliving its parent."""

import multiprocessing
import os
import signal
from multiprocessing.connection import Connection, wait
from threading import Thread

# A fork would copy the window's SDL state, and locks held by its other threads.
SPAWN = multiprocessing.get_context("spawn")


def end_with_the_parent(*lifelines: Connection) -> None:
    """Even one that was killed, and so could stop nobody. Closing a lifeline's far end does the same."""
    parent = multiprocessing.parent_process()
    assert parent is not None

    def watch() -> None:
        wait([parent.sentinel, *lifelines])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a Ctrl-C in the terminal is for the parent
    Thread(target=watch, daemon=True).start()
