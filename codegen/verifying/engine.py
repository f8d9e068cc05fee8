"""Hands the engine a plan, with the user's callables as ops in the dispatcher."""

import atexit
import ctypes
import json
import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import torch

from codegen.installation import torch_folder
from codegen.run.parts import Parts
from codegen.twins.serve import serve_twins
from codegen.verifying.callables import Callables
from codegen.verifying.example import Tensor
from codegen.verifying.plan import NAMESPACE

_HOOK = ctypes.CFUNCTYPE(None)


@cache
def engine_library() -> Path:
    build_dir = tempfile.mkdtemp()  # it keeps the engine if the cache cannot
    atexit.register(shutil.rmtree, build_dir, ignore_errors=True)
    folder = Parts(Path(build_dir), torch_folder().resolve(), jobs=None).get("engine", {})
    return folder / "liboptest_engine.so"


@dataclass(frozen=True)
class EngineRun:
    library: Path
    plan: dict[str, Any]
    load: Callable[[], Callables]
    signature: str
    new_results: int
    device: str
    checks: str
    seed: int
    timeout: float
    has_custom_calls: bool

    def __call__(self) -> Iterator[dict[str, Any]]:
        """For a fork, since it leaves ops behind. It yields the results."""
        ops = torch.library.Library(NAMESPACE, "DEF")
        _twins = serve_twins(f"{NAMESPACE}::op", self.has_custom_calls)

        def start_worker() -> None:
            callables = self.load()
            for name, function in (("op", callables.op), ("reference", callables.reference)):
                if function is not None:
                    ops.define(name + self.signature)
                    schema = getattr(getattr(torch.ops, NAMESPACE), name).default._schema
                    kernel = _kernel(callables, function, schema.arguments, self.new_results)
                    ops.impl(name, kernel, "CompositeImplicitAutograd")

        # The GIL stays held, so that each worker is forked with it.
        run = ctypes.PyDLL(str(self.library)).optest_run
        run.argtypes = *[ctypes.c_char_p] * 3, ctypes.c_uint64, ctypes.c_double, _HOOK
        run.restype = ctypes.c_char_p
        texts = map(str.encode, (json.dumps(self.plan), self.device, self.checks))
        yield json.loads(run(*texts, self.seed, self.timeout, _HOOK(start_worker)))


def _kernel(
    callables: Callables, function: Callable[..., Any], arguments: Sequence[Any], new_results: int
) -> Callable[..., list[Tensor]]:
    names = [argument.name for argument in arguments]
    written = [i for i, argument in enumerate(arguments) if argument.alias_info]

    def kernel(*values: Any) -> list[Tensor]:
        results = callables.call(function, dict(zip(names, values, strict=True)))
        outs = [values[position] for position in written]
        # The engine compares what is written, whether that is returned too or not.
        results = [result for result in results if not any(result is out for out in outs)]
        if function is not callables.op and len(results) == new_results + len(outs):
            # It returns what the op writes.
            for out, result in zip(outs, results[new_results:], strict=True):
                out.copy_(result)
            del results[new_results:]
        return results

    return kernel
