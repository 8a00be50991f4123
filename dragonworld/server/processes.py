import multiprocessing
import os
import signal
import threading


def die_with_parent() -> None:
    """End this process if the server that started it is killed, so that the next one finds its port free."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os.kill(os.getpid(), signal.SIGKILL)

    threading.Thread(target=wait, daemon=True).start()
