"""Runs torchgen.static_runtime, with a stand-in for the private library that it imports."""

import sys
from types import SimpleNamespace

for name in ("libfb", "libfb.py", "libfb.py.log"):
    sys.modules[name] = SimpleNamespace(set_simple_logging=None)

from torchgen.static_runtime.gen_static_runtime_ops import main  # noqa: E402

main()
