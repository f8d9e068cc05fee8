"""Gives the command that runs a plan, and compiles only what no earlier run has."""

import os
import shlex
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from codegen import installation
from codegen.common.locks import locked
from codegen.common.whole_file import write_whole
from codegen.read.selection import select
from codegen.read.sources import Sources
from codegen.render.pipeline import planning
from codegen.run.parts import Parts
from codegen.run.stamps import fingerprint, recall, record

_LAST_RUN = "last_run"
_LIBRARIES = ("libsr_kernels.so", "libsr_all_kernels.so")


def command_for(
    sources: Sources,
    build_dir: Path,
    libtorch: Path | None,
    jobs: int | None,
    kernels: str,
    words: list[str],
    needs_python: bool,
) -> tuple[list[str], dict[str, list[str]]]:
    """The command, and the plan's Python references.

    The plan has every op, whichever `sources.ops` selects. Only this process can read it.
    `words` are the arguments that would plan the same again.
    """
    parts = Parts(build_dir, (libtorch or installation.torch_folder()).resolve(), jobs)
    with locked(build_dir):
        planned = _planned(build_dir, replace(sources, ops=()))
        select(sources.ops, planned["owners"])
        command = [str(parts.get("engine", {}) / "op_tests"), "--python", sys.executable]
        library = None
        if planned["raw_values"]:
            folder = parts.get("raw_values", planned["raw_values"])
            command += ["--raw-values", str(folder / "libraw_values.so")]
        if planned["kernels"] and kernels != "stock":
            part = "all_kernels" if kernels == "all" else "kernels"
            library = parts.get(part, planned["kernels"] | planned[part]) / f"libsr_{part}.so"
            command += ["--kernels-library", str(library), "--kernels", kernels]
        again = shlex.join([*command, "--plan", str(build_dir.resolve() / _LAST_RUN / "plan.json")])
        if needs_python or planned["python_references"]:
            again = shlex.join(
                ["env", "-C", str(Path.cwd()), sys.executable, "-m", "codegen", *words]
            )
        _leave_in(build_dir, again, planned["text"], library)
    # Another run may replace the folder's copy before this one has read it.
    with tempfile.TemporaryFile() as nameless:  # conda's Python has no memfd_create
        os.set_inheritable(plan := os.dup(nameless.fileno()), True)
    Path(f"/proc/self/fd/{plan}").write_text(planned["text"])
    return [*command, "--plan", f"/proc/self/fd/{plan}"], planned["python_references"]


def build_files(build_dir: Path) -> list[Path]:
    """The files there that a build or a run relies on."""
    patterns = ["CMakeCache.txt", "*.ninja", "*.so", "*.a", "op_tests", f"{_LAST_RUN}/*"]
    folders = [build_dir, *build_dir.glob("codegen-*")]
    return [file for folder in folders for pattern in patterns for file in folder.glob(pattern)]


def _planned(build_dir: Path, sources: Sources) -> dict[str, Any]:
    generator = [
        installation.PACKAGE,
        installation.TEMPLATES,
        *installation.CPP.glob("engine/*/*.def"),
    ]
    inputs = fingerprint((sources, Path.cwd()), [*generator, *sources.files()])
    stamp = build_dir / _LAST_RUN / "planned.json"
    planned: dict[str, Any] | None = recall(stamp, inputs)
    if planned is None:
        with planning():
            from codegen.run.replanning import plan_to_run

            planned = plan_to_run(sources, generator, build_dir)
        stamp.parent.mkdir(exist_ok=True)
        record(stamp, inputs, planned)
    return planned


def _leave_in(build_dir: Path, again: str, plan: str, library: Path | None) -> None:
    """Offers the run as build/op_tests, unless a plain CMake build has made that file."""
    folder = build_dir.resolve() / _LAST_RUN
    write_whole(folder / "plan.json", plan.encode())
    write_whole(folder / "op_tests", os.fsencode(f'#!/bin/sh\nexec {again} "$@"\n'))
    (folder / "op_tests").chmod(0o755)
    for name in [library.name] if library else _LIBRARIES:
        _link(folder / name, library)
    names = ["op_tests", *_LIBRARIES]
    built = [
        its for its in names if (build_dir / its).exists() and not (build_dir / its).is_symlink()
    ]
    if built:
        names = [] if _LIBRARIES[1] in built else [_LIBRARIES[1]]  # which CMake builds on request
    for name in names:
        target = Path(_LAST_RUN, name) if (folder / name).exists() else None
        if target and not (built and (build_dir / name).is_symlink()):
            (build_dir / "linked.stamp").touch()  # see cpp/cmake/TopLevel.cmake
        _link(build_dir / name, target)


def _link(link: Path, target: Path | None) -> None:
    link.unlink(missing_ok=True)
    if target:
        link.symlink_to(target)
