"""What an op's dispatch table says about where it can run."""

from torchgen.model import DispatchKey, NativeFunction

from codegen.native import Aten
from codegen.ops import Op

_DENSE_CPU = (
    DispatchKey.CPU,
    DispatchKey.CompositeImplicitAutograd,
    DispatchKey.CompositeExplicitAutograd,
    DispatchKey.CompositeExplicitAutogradNonFunctional,
)


def dispatch_keys(op: Op, aten: Aten) -> list[str]:
    """The back ends that have a kernel of the op."""
    return sorted(str(key) for key in aten.backends if _has_kernel(op, key, aten))


def has_dense_cpu_kernel(op: Op, aten: Aten) -> bool:
    return any(_has_kernel(op, key, aten) for key in _DENSE_CPU) or not dispatch_keys(op, aten)


def _has_kernel(op: Op, key: DispatchKey, aten: Aten) -> bool:
    index = aten.backends[key].index if key in aten.backends else {}
    return any(function.func.name in index for function in _implementations(op))


def _implementations(op: Op) -> list[NativeFunction]:
    """The forms that do the work: a generated or structured form only calls a sibling."""
    if op.native is None or op.group is None:
        return [op.native] if op.native else []
    if op.group.structured:
        return [op.native, op.group.out]
    if "generated" in op.tags:
        return [function for function in op.group.functions() if "generated" not in function.tags]
    return [op.native]
