"""What a command costs, with its children: CPU time, wall time and peak memory."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass

from benchmarks.plugins import TOOLS_FIRST

CODEGEN = (sys.executable, "-m", "codegen")
# A compiler cache would hide the build, and a limit on its jobs would slow it.
_ENVIRONMENT = {
    **{k: v for k, v in os.environ.items() if not k.endswith(("_LAUNCHER", "_PARALLEL_LEVEL"))},
    "PATH": TOOLS_FIRST,
}


@dataclass(frozen=True, order=True)
class Cost:
    cpu: float
    wall: float
    peak_gib: float  # of the largest single process

    def __str__(self) -> str:
        return f"{self.cpu:6.1f} CPU s {self.wall:6.1f} s {self.peak_gib:4.1f} GiB"


def cost_of(*command: object, status: int = 0) -> Cost:
    start = time.monotonic()
    with tempfile.TemporaryFile("w+") as log:
        child = subprocess.Popen(list(map(str, command)), env=_ENVIRONMENT, stdout=log, stderr=log)
        _, ending, used = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(ending)
        if child.returncode != status:
            log.seek(0)
            sys.exit(f"{command} ended with {child.returncode}:\n{log.read()[-3000:]}")
    return Cost(used.ru_utime + used.ru_stime, time.monotonic() - start, used.ru_maxrss / 2**20)
