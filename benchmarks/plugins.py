"""Builds the committed suite, and single C++ files as libraries for --load, under build/."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from codegen.common.locks import locked
from codegen.installation import torch_folder
from codegen.run import cmake

ROOT = Path(__file__).parent.parent
BUILD = ROOT / "build"
# A PATH that finds this environment's Python, CMake and ninja, whether it is activated or not.
TOOLS_FIRST = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


def build_suite() -> Path:
    with locked(BUILD):  # the tests run in two processes
        cmake.configure(BUILD, torch_folder().resolve())
        cmake.build(BUILD, "all", jobs=None)
    return BUILD


def build_plugin(source: Path, defines: Sequence[str] = ()) -> Path:
    folder = BUILD / "plugins" / "-".join([source.stem, *defines])
    with locked(folder):
        return _build_in(folder, source, defines)


def _build_in(folder: Path, source: Path, defines: Sequence[str]) -> Path:
    subprocess.run(
        [
            *("cmake", "-S", ROOT / "benchmarks/plugin_project", "-B", folder, "-GNinja"),
            f"-DSOURCE={ROOT / source}",
            f"-DDEFINES={';'.join(defines)}",
            f"-DLIBTORCH={torch_folder().resolve()}",
        ],
        env={**os.environ, "PATH": TOOLS_FIRST},
        stdout=subprocess.DEVNULL,
        check=True,
    )
    cmake.build(folder, "all", jobs=None)
    return folder / "libplugin.so"
