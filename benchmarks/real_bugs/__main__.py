"""python -m benchmarks.real_bugs"""

import inspect
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import yaml

from benchmarks.real_bugs import (
    first,
    first_derivatives,
    later,
    later_derivatives,
    latest,
    more_layers,
    more_tensor_ops,
)
from codegen.read.selection import exactly
from codegen.run.forks import last_from_fork

SIGNS = yaml.safe_load(Path(__file__).with_name("signs.yaml").read_text())


def report_and_op(bug: Callable[[], None]) -> list[str]:
    return str(bug.__doc__).partition(":")[0].split(", ")


def is_alive(bug: Callable[[], None]) -> bool:
    def attempt() -> Iterator[bool]:
        try:
            bug()
        except AssertionError:
            yield True

    failed, ending = last_from_fork(attempt, seconds=60)
    return bool(failed or (ending or "").startswith("killed"))


def shows(failure: dict[str, Any], sign: dict[str, Any]) -> bool:
    traits = {key: word for key, word in sign.items() if key not in ("says", "widened")}
    return all(
        word in failure["traits"].get(key, "").split() for key, word in traits.items()
    ) and bool(re.search(sign.get("says", ""), failure["message"], re.DOTALL))


def results_for(ops: set[str]) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder, "results.json")
        options = "--checks", "all", "--no-known-failures", "--kernels", "stock"
        selection = "--ops", ",".join(map(exactly, sorted(ops)))
        places = "--results", str(results), "--build-dir", folder
        command = [sys.executable, "-m", "codegen", "test", *options, *selection, *places]
        subprocess.run(command, stdout=subprocess.DEVNULL)
        return dict(json.loads(results.read_text())["ops"])


def main() -> None:
    sets = {
        module.__name__.rpartition(".")[2]: [
            bug
            for _, bug in inspect.getmembers(module, inspect.isfunction)
            if bug.__module__ == module.__name__ and is_alive(bug)
        ]
        for module in (
            first,
            later,
            latest,
            more_tensor_ops,
            more_layers,
            first_derivatives,
            later_derivatives,
        )
    }
    ops = results_for({report_and_op(bug)[1] for bugs in sets.values() for bug in bugs})
    for name, bugs in sets.items():
        found = []
        for bug in bugs:
            (report, op), sign = report_and_op(bug), SIGNS.get(bug.__name__)
            if is_found := bool(sign) and any(shows(its, sign) for its in ops[op]["failures"]):
                found.append(sign)
            print(f"{'found ' if is_found else 'missed'}  {report:>6}  {bug.__name__}")
        widened = sum("widened" in sign for sign in found)
        print(f"{name}: {len(found)} of {len(bugs)} alive; sweeps were widened for {widened}\n")


if __name__ == "__main__":
    main()
