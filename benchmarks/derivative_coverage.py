"""python -m benchmarks.derivative_coverage RESULTS: what a run with `--checks all` judged."""

import json
import sys
from pathlib import Path
from typing import Any

import yaml

from codegen.installation import packaged_native_functions

NO_FORMULA = ("non_differentiable", "not_implemented")


def ops_with_formulas() -> set[str]:
    """By PyTorch's own table, which leaves out the ops that are made of others."""
    table = packaged_native_functions().parents[2] / "autograd/derivatives.yaml"
    return {
        entry["name"].partition("(")[0]
        for entry in yaml.safe_load(table.read_text())
        if any(
            not str(formula).startswith(NO_FORMULA)
            for key, formula in entry.items()
            if key not in ("name", "output_differentiability", "result")
        )
    }


def main(results: Path) -> None:
    ops: dict[str, Any] = json.loads(results.read_text())["ops"]

    def judged(*checks: str) -> set[str]:
        return {
            name
            for name, op in ops.items()
            if any(op["checks"].get(check, "skipped") != "skipped" for check in checks)
        }

    listed = {name for name in ops_with_formulas() & ops.keys() if ops[name]["cases"]}
    missed = sorted(listed - judged("gradient"))
    print(f"gradient: {len(judged('gradient'))} ops")
    print(f"  {len(listed) - len(missed)} of the {len(listed)} tested ones with a formula")
    print(f"  not: {', '.join(missed)}")
    print(f"fake or meta: {len(judged('fake', 'meta'))} ops")
    print(f"decomposition: {len(judged('decomposition'))} ops")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
