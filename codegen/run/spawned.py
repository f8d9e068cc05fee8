"""Forks from a new process, since a device that the caller has used survives no fork."""

import multiprocessing
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any

from codegen.run.forks import last_from_fork

Forks = Callable[[Callable[[], Iterable[Any]], float | None], tuple[Any, str | None]]

# multiprocessing's own spawn would run the caller's script again.
_START = f"import sys; sys.path[:] = sys.argv[2:]; import {__name__} as it; it.serve(sys.argv[1])"


@contextmanager
def fresh_forks() -> Iterator[Forks]:
    """Gives a `last_from_fork` for functions that can be pickled."""
    ours, theirs = multiprocessing.Pipe()
    process = subprocess.Popen(
        [sys.executable, "-c", _START, str(theirs.fileno()), *map(str, sys.path)],
        stdin=subprocess.DEVNULL,
        pass_fds=[theirs.fileno()],
        process_group=0,
        # Triton's TF32 is off, as libtorch's is.
        env={"TRITON_F32_DEFAULT": "ieee", **os.environ},
    )
    theirs.close()

    def last_from(produce: Callable[[], Iterable[Any]], seconds: float | None) -> Any:
        try:
            ours.send((produce, seconds))
            return ours.recv()
        except (EOFError, OSError):
            raise RuntimeError(f"a new process ended with status {process.wait()}") from None

    try:
        yield last_from
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        ours.close()


def serve(descriptor: str) -> None:
    caller = Connection(int(descriptor))
    with suppress(EOFError):
        while True:
            caller.send(last_from_fork(*caller.recv()))
