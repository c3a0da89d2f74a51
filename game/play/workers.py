"""What every worker process does first."""

import multiprocessing
import os
import signal
import threading

from game.play.garbage import collect_garbage_rarely


def serve_parent() -> None:
    """Leaves Ctrl-C to the parent process, and sees to it that this one does not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_garbage_rarely()

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
