"""Plans a run quickly: ATen's parsed ops and their built-in plan come from the cache."""

import pickle
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from codegen.installation import packaged_native_functions, torch_release
from codegen.plan.data import plan_data
from codegen.plan.suite import Plan, make_plan
from codegen.plan.values.options import is_python_function
from codegen.read.native import read_aten
from codegen.read.ops import owners_of_names
from codegen.read.sources import Sources
from codegen.render.kernels import render_all_kernels, render_kernels
from codegen.render.suite import render_raw_values
from codegen.render.templating import json_text
from codegen.run.cache import cached
from codegen.run.stamps import fingerprint


def plan_to_run(sources: Sources, generator: Sequence[Path], build_dir: Path) -> dict[str, Any]:
    """Its `text`, `owners` of names and `python_references`; C++ by the name of its part."""
    built_in = Sources(native_functions=sources.native_functions, hand_written=sources.hand_written)

    def from_cache(kind: str, make: Callable[[], object]) -> Any:
        facts = (built_in, sys.version, torch_release())
        name = f"{kind}-{fingerprint(facts, [*generator, *built_in.files()])[:16]}"
        folder = cached(name, [kind], lambda draft: _save(draft / kind, make()), build_dir)
        return pickle.loads((folder / kind).read_bytes())

    native = sources.native_functions or packaged_native_functions()
    aten = from_cache("ops", lambda: read_aten(native))
    is_patch = not (sources.schemas or sources.traces or sources.registered.schemas)
    plan = make_plan(sources, aten, only_changed=is_patch)
    data = plan_data(plan)
    if is_patch:
        base, rest = from_cache("plan", lambda: _with_rest(make_plan(built_in, aten)))
        data["ops"] = list({op["name"]: op for op in base["ops"] + data["ops"]}.values())
        data["expressions"] |= base["expressions"]
    else:
        rest = _rest(plan)
    registered = {text.partition("(")[0]: text for text, _ in sources.registered.schemas}
    references = {
        name: (reference, op.op.declared[0] if op.op.declared else registered[name])
        for name, op in plan.ops.items()
        if (reference := op.values.options.reference) and is_python_function(reference)
    }
    return {
        "text": json_text(data),
        "python_references": references,
        "raw_values": render_raw_values(plan),
        **rest,
    }


def _save(path: Path, value: object) -> None:
    path.write_bytes(pickle.dumps(value))


def _with_rest(plan: Plan) -> tuple[dict[str, Any], dict[str, Any]]:
    return plan_data(plan), _rest(plan)


def _rest(plan: Plan) -> dict[str, Any]:
    owners = owners_of_names(op.op for op in plan.ops.values())
    return {
        "owners": owners,
        "kernels": render_kernels(plan.kernels),
        "all_kernels": render_all_kernels(plan.all_kernels),
    }
