"""Runs the real `burncard` command, and on SIGUSR1 raises an exception in one of its threads.

The file `kill-thread-PID` in the current folder names the thread, and is removed once it is dead.
"""

import ctypes
import os
import signal
import threading
from pathlib import Path

from burncard.cli import main


class Killed(BaseException):
    """Passes every `except Exception`, as a thread's death would."""


def interrupt(thread: threading.Thread) -> None:
    """Raise `Killed` in the thread, as soon as it next runs Python code."""
    ctypes.pythonapi.PyThreadState_SetAsyncExc(
        ctypes.c_ulong(thread.ident or 0), ctypes.py_object(Killed)
    )


def _kill_named_thread() -> None:
    order = Path(f"kill-thread-{os.getpid()}")
    name = order.read_text()
    for thread in threading.enumerate():
        # Celery survives what is raised inside a task, so it may take several tries.
        while thread.name == name and thread.is_alive():
            interrupt(thread)
            thread.join(3)
    order.unlink()


if __name__ == "__main__":
    signal.signal(
        signal.SIGUSR1, lambda *_: threading.Thread(target=_kill_named_thread, daemon=True).start()
    )
    main(prog_name="burncard")
