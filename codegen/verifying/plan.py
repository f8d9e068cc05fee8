"""States an example as a plan of one op, in the test-value language."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

import torch

from codegen.plan.values.trees import tree_data
from codegen.verifying.example import Example, Tensor, dtype_name, is_swept
from codegen.verifying.sizes import Sizes, may_be_indices, symbol
from codegen.verifying.survey import Survey

NAMESPACE = "verified"
_OF_REGISTERED_FORMS = ("in_place", "meta", "static_runtime", "graphs", "rejection")
CHECKS = ("eager", "inputs", "aliasing", "layout", "precision", "out", "gradient", "fake")
CHECKS_ON_REQUEST = ("overlap", "misuse")


def signature(example: Example, sizes: Sizes, written: Collection[str]) -> str:
    tensors = [
        f"Tensor(a{index}!) {name}" if name in written else f"Tensor {name}"
        for index, name in enumerate(example.tensors)
    ]
    integers = [f"int {name}" for name in (*sizes.tied, *sizes.counts)]
    return f"({', '.join(tensors + integers)}) -> Tensor[]"


def plan_of(
    example: Example,
    sizes: Sizes,
    survey: Survey,
    dtypes: Sequence[str],
    has_reference: bool,
    reference_device: str,
) -> dict[str, Any]:
    bindings = dict(_bindings(example, sizes, survey))
    exempt: dict[str, object] = {check: {} for check in _OF_REGISTERED_FORMS}
    if not survey.can_differentiate:
        exempt["gradient"] = {}
    if spreads_nan_freely(example, survey):
        exempt["values"] = {"when": {"values": "nonfinite masked"}}
    if is_too_slow_for_long_sums(survey):
        exempt["long_sums"] = {}
    if not example.promises_copies:
        exempt["aliasing"] = {"when": {"probe": "schema"}}
    op = {
        "name": f"{NAMESPACE}::op",
        "answers_to": "op",
        "origin": "custom",
        "reference": f"{NAMESPACE}::reference" if has_reference else None,
        "needs": None if reference_device == "cpu" else example.device.type,
        "on_cpu": " ".join(example.on_cpu),
        "random": survey.random,
        "trivial": "the example is the user's choice",
        "dtypes": " ".join(dtypes),
        "exempt": exempt,
        "cases": [{"bindings": [f"{name} = {text}" for name, text in bindings.items()]}],
    }
    trees = {text: tree_data(text) for text in bindings.values()}
    return {"ops": [op], "functions": {}, "expressions": trees}


def is_too_slow_for_long_sums(survey: Survey) -> bool:
    """They have over a hundred times the elements of the survey's largest call."""
    return survey.slowest > 0.002


def spreads_nan_freely(example: Example, survey: Survey) -> bool:
    """Between three matrices, as in attention, even PyTorch's own kernels disagree about that."""
    read = [tensor for name, tensor in example.tensors.items() if name not in survey.written]
    return sum(is_swept(tensor.dtype) and tensor.dim() > 1 for tensor in read) >= 3


def _bindings(example: Example, sizes: Sizes, survey: Survey) -> Iterator[tuple[str, str]]:
    integers = [name for name, tensor in example.tensors.items() if may_be_indices(tensor)]
    has_indices = bool(set(integers) - set(survey.written))
    for root in sorted(set(sizes.roots.values())):
        least = f", min={root}" if has_indices else ""
        most = f", max={survey.longest[root]}" if root in survey.longest else ""
        yield symbol(root), f"size({root}, {2 * root}{least}{most})"
    for name, tensor in example.tensors.items():
        order = list(tensor.dim_order())
        values = _values(example, name, tensor.permute(order), sizes, survey)
        inverse = [order.index(dim) for dim in range(tensor.dim())]
        yield name, values if order == sorted(order) else f"aten.permute({values}, {inverse})"
    yield from ((name, sizes.spelling(size)) for name, size in sizes.tied.items())
    yield from ((name, f"prod({tensor}.shape)") for name, tensor in sizes.counts.items())


def _values(example: Example, name: str, tensor: Tensor, sizes: Sizes, survey: Survey) -> str:
    shape = f"[{', '.join(map(sizes.spelling, tensor.shape))}]"
    dtype = "DTYPE" if tensor.dtype == example.dtype else dtype_name(tensor.dtype)
    if tensor.numel() > 0 and tensor.dtype == torch.bool:
        return _mask(tensor, shape)
    if tensor.numel() > 0 and not tensor.is_floating_point() and not tensor.is_complex():
        kept = f"tensor({tensor.tolist()}, dtype={dtype})" if name in sizes.kept else None
        return kept or _integers(tensor, shape, dtype)
    domain = "".join(f", {bound!r}" for bound in survey.domains.get(name, ()))
    return f"rand({shape}{domain}, dtype={dtype})"


def _mask(tensor: Tensor, shape: str) -> str:
    """It keeps a row from being all true or all false, if none of the example's is."""
    text = f"rand({shape}, dtype=bool)"
    for value, place in ((True, 0), (False, -1)):
        if tensor.dim() > 1 and (tensor == value).any(-1).all():
            text = f"aten.index_fill.int_Scalar({text}, -1, tensor([{place}], int64), {value})"
    return text


def _integers(tensor: Tensor, shape: str, dtype: str) -> str:
    low, high = int(tensor.min()), int(tensor.max())
    if may_be_indices(tensor) and low < 0 <= high and len(tensor[tensor < 0].unique()) == 1:
        # One negative number among indices, such as -100, marks those to be passed over.
        some = f"aten.eq.Scalar(randint({shape}, 0, 4), 0)"
        indices = f"randint({shape}, 0, {high + 1}, dtype={dtype})"
        return f"aten.masked_fill.Scalar({indices}, {some}, {low})"
    return f"randint({shape}, {low}, {high + 1}, dtype={dtype})"
