"""python -m benchmarks: real bugs; models, kernels, loop and verify; each command."""

import subprocess
import sys

for benchmark in ("real_bugs", "models", "kernels", "loop", "verify", "commands"):
    print(f"\n## python -m benchmarks.{benchmark}\n", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{benchmark}"], check=True)
