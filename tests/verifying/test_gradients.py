"""Backward and forward formulas, right and wrong."""

import pytest
import torch
import torch.nn.functional as F

import codegen

X = torch.linspace(-2, 3, 96).view(4, 24)
WEIGHT = torch.linspace(-1, 2, 24)


def with_backward(forward, backward, jvp=None):
    class Op(torch.autograd.Function):
        @staticmethod
        def forward(ctx, *args):
            ctx.save_for_backward(*args)
            ctx.save_for_forward(*args)
            return forward(*args)

        @staticmethod
        def backward(ctx, grad):
            return backward(grad, *ctx.saved_tensors)

    if jvp:
        Op.jvp = staticmethod(lambda ctx, tangent: jvp(tangent, *ctx.saved_tensors))
    return lambda *args: Op.apply(*args)


def silu_slope(grad, x):
    gate = x.float().sigmoid()
    return (grad * gate * (1 + x * (1 - gate))).to(x.dtype)


def as_if_contiguous(x):
    if x.untyped_storage().nbytes() < x.numel() * x.element_size():
        return x
    return x.as_strided(x.shape, torch.empty(x.shape).stride(), 0)


def rms_norm(x, weight):
    return (F.rms_norm(x.float(), x.shape[-1:], eps=1e-5) * weight.float()).to(x.dtype)


def rms_norm_slopes(grad, x, weight, rows=slice(None)):
    scale = (x.float().square().mean(-1, keepdim=True) + 1e-5).rsqrt()
    normed, weighted = x * scale, grad.float() * weight
    of_x = scale * (weighted - normed * (weighted * normed).mean(-1, keepdim=True))
    return of_x.to(x.dtype), (grad * normed)[rows].sum(0).to(weight.dtype)


WRONG = {
    "formula": (lambda grad, x: grad * x.sigmoid(), "in reverse mode"),
    "strided": (lambda grad, x: silu_slope(as_if_contiguous(grad), x), "expanded or strided"),
    "expanded": (lambda grad, x: silu_slope(grad.mul_(1), x), "expanded or strided"),
    "bfloat16": (
        lambda grad, x: silu_slope(grad, x) * (1.25 if x.dtype == torch.bfloat16 else 1),
        "bfloat16",
    ),
    "at zero": (lambda grad, x: silu_slope(grad, x) * (x / x), "is nan"),
    "long rows": (lambda grad, x: silu_slope(grad, x) * (x.shape[1] <= 1024), "in reverse mode"),
    "shape": (lambda grad, x: silu_slope(grad, x).sum(0), "invalid gradient"),
}


@pytest.mark.parametrize(
    ("fault", "reference"),
    [*((fault, F.silu) for fault in WRONG), ("formula", None), ("bfloat16", None)],
)
def test_a_wrong_backward_fails(fault, reference):
    backward, says = WRONG[fault]
    with pytest.raises(AssertionError, match=rf"(?s)\[gradient\].*{says}"):
        codegen.verify(with_backward(F.silu, backward), (X,), reference=reference)


def test_the_failure_names_the_argument():
    op = with_backward(rms_norm, lambda *args: rms_norm_slopes(*args, rows=slice(32)))
    with pytest.raises(AssertionError, match="by `arg1`"):
        codegen.verify(op, (X, WEIGHT), reference=rms_norm, dtypes=["float32"])


def test_a_wrong_tangent_fails():
    op = with_backward(F.silu, silu_slope, jvp=lambda tangent, x: tangent)
    with pytest.raises(AssertionError, match="in forward mode"):
        codegen.verify(op, (X,), dtypes=["float32"])


def test_a_nan_from_the_branch_not_taken_fails():
    with pytest.raises(AssertionError, match=r"\[gradient\].*is nan"):
        codegen.verify(lambda x: torch.where(x > 1, x.log(), x - 1), (X,), dtypes=["float32"])


RIGHT = {
    "silu": (with_backward(F.silu, silu_slope, silu_slope), (X,), F.silu),
    "rms_norm": (with_backward(rms_norm, rms_norm_slopes), (X, WEIGHT), rms_norm),
    "another subgradient": (with_backward(F.relu, lambda grad, x: grad * (x >= 0)), (X,), F.relu),
}


@pytest.mark.parametrize("name", RIGHT)
@pytest.mark.parametrize("has_reference", [True, False])
def test_a_right_backward_passes(name, has_reference):
    op, args, reference = RIGHT[name]
    assert (
        "gradient"
        in codegen.verify(op, args, reference=reference if has_reference else None).checks
    )


LACKING = {
    "no backward": (lambda x: torch.from_numpy(x.numpy(force=True) * 2), "a backward formula"),
    "detached in part": (lambda x: x + x.detach().sin(), "a formula of its own"),
    "saved without its graph": (
        with_backward(F.silu, lambda grad, x: silu_slope(grad, x.detach())),
        "second derivatives",
    ),
}


@pytest.mark.parametrize("name", LACKING)
def test_what_an_op_lacks_fails_only_where_the_check_is_named(name):
    op, lack = LACKING[name]
    assert f"what it lacks: {lack}" in str(codegen.verify(op, (X,), dtypes=["float32"]))
    with pytest.raises(AssertionError, match=r"\[gradient\]"):
        codegen.verify(op, (X,), dtypes=["float32"], checks=["gradient"])


def test_a_straight_through_estimator_passes():
    op = with_backward(torch.round, lambda grad, x: grad)
    assert "surrogate" in str(codegen.verify(op, (X,), reference=torch.round))


def test_a_gradient_that_the_reference_shares_is_meant():
    op = with_backward(torch.clone, lambda grad, x: -grad)
    codegen.verify(op, (X,), reference=lambda x: 2 * x.detach() - x, dtypes=["float32"])
