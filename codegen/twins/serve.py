"""Defines `optest::twin`, by which the engine asks for the twins that it needs."""

import gc
import importlib
import itertools
import re
from collections.abc import Callable, Collection
from functools import partial
from typing import Any

import torch

from codegen.twins.calls import Call, Lacking, custom_calls_of, registered_op

# Each worker would otherwise spend seconds on these.
_IMPORTED_FOR = {
    "fake": ("torch._dynamo", "torch.testing._internal.optests", "codegen.twins.opcheck"),
    "traced gradients": ("torch._inductor.pattern_matcher",),
    "decomposition": ("torch._dynamo", "codegen.twins.decompositions"),
    "definition": ("codegen.twins.definitions",),
    # Forward mode has some formulas only once Python has compiled them.
    "gradient": ("torch._decomp.decompositions_for_jvp",),
}
_numbers = itertools.count()


def import_for(checks: Collection[str]) -> None:
    for check in checks:
        for module in _IMPORTED_FOR[check]:
            importlib.import_module(module)
    if "fake" in checks:
        from codegen.twins.fake import warm_up

        warm_up()
    if "definition" in checks:
        from codegen.definitions.table import expressions, shared_names

        expressions(), shared_names()


def serve_twins(wrapper: str | None = None, has_custom_calls: bool = True) -> object:
    """They last as long as the result. What is judged of `wrapper` is the ops that it calls."""
    library = torch.library.Library("optest", "FRAGMENT")

    def define(question: str, name: str) -> str | None:
        op = registered_op(name)
        answer = _answer(question, op, name == wrapper) if op and has_custom_calls else None
        if answer is None:
            return None
        kernel, returns = answer
        schema = str(op._schema)
        schema = schema[schema.index("(") :]
        if returns:  # it then writes nothing that the engine looks at
            arguments = re.sub(r"(?<=Tensor)\([^()]*\)", "", schema[: schema.rindex(") -> ") + 1])
            schema = f"{arguments} -> {returns}"
        twin = f"{question}_{next(_numbers)}"
        library.define(twin + schema)
        library.impl(twin, kernel, "CompositeImplicitAutograd")
        # It must see conjugate and negative views as they are.
        for key in ("Conjugate", "Negative"):
            library.impl(twin, torch.library.fallthrough_kernel, key)
        return f"optest::{twin}"

    library.define("twin(str question, str op) -> str?")
    library.impl("twin", define, "CompositeImplicitAutograd")
    gc.freeze()  # or else each worker's first collection copies all of its parent's heap
    return library


def _answer(question: str, op: Any, is_wrapper: bool) -> tuple[Callable[..., Any], str] | None:
    """The twin's kernel, and what it returns if not the same as the op."""
    if question in ("core", "inductor"):
        from codegen.twins.decompositions import decomposition_of

        decomposition = decomposition_of(op, question)
        return decomposition and (decomposition, "")

    if question == "definition":
        from codegen.twins.definitions import RETURNS, definition_of

        definition = definition_of(op)
        return definition and (definition, RETURNS)

    from codegen.twins.fake import on_fake, on_meta, outlines
    from codegen.twins.opcheck import TESTS, run_test

    predictors: dict[str, Callable[[Call], Any]] = {
        "fake": on_fake,
        "symbolic": partial(on_fake, symbolic=True),
        "meta": on_meta,
    }

    def calls(args: Any, kwargs: Any) -> list[Call]:
        call = Call(op, args, kwargs)
        if found := custom_calls_of(call) if is_wrapper else [call]:
            return found
        raise Lacking("a kernel of its own: it is made of ATen's ops")

    def predict(*args: Any, **kwargs: Any) -> Any:
        return outlines(calls(args, kwargs), predictors[question])

    def predict_alone(*args: Any, **kwargs: Any) -> None:
        on_fake(Call(op, args, kwargs))

    def test(*args: Any, **kwargs: Any) -> None:
        run_test(calls(args, kwargs), question)

    if question in TESTS:
        return test, "()"
    if question == "meta" and not _has_python_meta_kernel(op):
        return None
    if question == "fake_alone":
        return None if is_wrapper else (predict_alone, "()")
    return predict, "(Tensor?[], Tensor[])"


def _has_python_meta_kernel(op: Any) -> bool:
    """The meta device passes over that of a composite op or a view."""
    # The op's own method would count the composite kernels that only tracing uses.
    is_composite = torch._C._dispatch_has_kernel_for_dispatch_key(
        op.name(), "CompositeImplicitAutograd"
    )
    return torch._C.DispatchKey.Meta in op.py_kernels and not is_composite and not op.is_view
