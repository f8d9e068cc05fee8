"""Fake kernels, and the rest of what opcheck asks of a custom op."""

import itertools

import pytest
import torch

import codegen

X = torch.linspace(-2, 3, 96).view(4, 24)
NUMBERS = itertools.count()


def sine(fake=None, backward=None):
    @torch.library.custom_op(f"with_fakes::sine{next(NUMBERS)}", mutates_args=())
    def op(x: torch.Tensor) -> torch.Tensor:
        return x.sin().contiguous()

    if fake:
        op.register_fake(fake)
    if backward:
        op.register_autograd(
            lambda ctx, grad: backward(grad, *ctx.saved_tensors),
            setup_context=lambda ctx, inputs, output: ctx.save_for_backward(*inputs),
        )
    return op


def right_fake(x):
    return x.new_empty(x.shape)


def right_backward(grad, x):
    return grad * x.cos()


def verified(op, **options):
    return codegen.verify(op, (X,), reference=torch.sin, **options)


@pytest.mark.parametrize(
    ("fake", "says"),
    [
        (lambda x: x.new_empty(x.shape[0], 24), "has shape"),
        (lambda x: torch.empty(x.shape, device=x.device), "has dtype float32"),
        (torch.empty_like, "has strides"),
        (lambda x: x.new_empty([n if isinstance(n, int) else -1 for n in x.shape]), "symbolic"),
    ],
)
def test_a_wrong_fake_kernel_fails(fake, says):
    with pytest.raises(AssertionError, match=rf"\[fake\].*{says}"):
        verified(sine(fake))


def test_so_does_one_that_a_function_calls():
    op = sine(torch.empty_like)
    with pytest.raises(AssertionError, match=r"\[fake\].*has strides"):
        verified(lambda x: op(x).clone())


def test_a_backward_that_cannot_be_traced_fails():
    op = sine(
        right_fake,
        lambda grad, x: (
            grad * x.new_tensor(x.cos().flatten().tolist()).view_as(x)
            if x.sum() < 1e30
            else grad * x.cos()
        ),
    )
    with pytest.raises(AssertionError, match="test_aot_dispatch_dynamic"):
        verified(op, dtypes=["float32"])


def test_a_right_op_passes_and_its_zero_tangent_is_shown():
    op = sine(right_fake, right_backward)
    coverage = verified(op)
    assert {"fake", "gradient"} <= set(coverage.checks) and "zero tangent" in str(coverage)
    with pytest.raises(AssertionError, match="in forward mode"):
        verified(op, checks=["gradient"])


def test_an_inference_kernel_passes_unless_the_check_is_named():
    op = sine()
    assert "what it lacks: a fake kernel" in str(verified(op, checks=["all"]))
    for check in ("fake", "gradient"):
        with pytest.raises(AssertionError, match=rf"\[{check}\]"):
            verified(op, checks=[check])


def test_a_size_that_only_values_can_tell_is_free():
    @torch.library.custom_op("with_fakes::positives", mutates_args=())
    def positives(x: torch.Tensor) -> torch.Tensor:
        return x[x > 0]

    positives.register_fake(lambda x: x.new_empty(torch.library.get_ctx().new_dynamic_size()))
    assert "fake" in codegen.verify(positives, (X,), dtypes=["float32"]).checks


def test_a_formula_that_is_registered_for_a_back_end_fails():
    class Sine(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x):
            ctx.save_for_backward(x)
            return x.sin()

        @staticmethod
        def backward(ctx, grad):
            return right_backward(grad, *ctx.saved_tensors)

    library = torch.library.Library("with_fakes", "FRAGMENT")
    for name, kernel in {"misplaced": Sine.apply, "plain": torch.sin}.items():
        library.define(f"{name}(Tensor x) -> Tensor")
        library.impl(name, kernel, "CPU")
    verified(torch.ops.with_fakes.plain, dtypes=["float32"])
    with pytest.raises(AssertionError, match="test_autograd_registration"):
        verified(torch.ops.with_fakes.misplaced, dtypes=["float32"])
