"""python -m benchmarks: the kernels' speed and the loop's, each beside its baseline."""

import subprocess
import sys

for benchmark in ("kernels", "loop"):
    subprocess.run([sys.executable, "-m", f"benchmarks.{benchmark}"], check=True)
