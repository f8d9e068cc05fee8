"""PyTorch's decompositions of an op."""

from collections.abc import Callable
from typing import Any

import torch._decomp
import torch._inductor.decomposition
import torch._inductor.lowering  # some of those ask it

from codegen.twins.calls import Lacking


def decomposition_of(op: Any, table: str) -> Callable[..., Any] | None:
    """Inductor's only where it has one of its own."""
    core = torch._decomp.decomposition_table.get(op)
    found = core if table == "core" else torch._inductor.decomposition.decompositions.get(op)
    is_inductors = getattr(found, "__module__", "").startswith("torch._inductor")
    if found is None or (table != "core" and not is_inductors):
        return None

    def decomposed(*args: Any, **kwargs: Any) -> Any:
        results = found(*args, **kwargs)
        if results is NotImplemented:
            raise Lacking("a decomposition")
        return results if op._schema.returns else None

    return decomposed
