"""The reported bugs that `gradient`, `fake` and `decomposition` were built on."""

import math

import torch
import torch._decomp
import torch.nn.functional as F
from torch.autograd.functional import hessian
from torch.func import jacfwd, jvp


def ldexp_gradient_of_a_negative_exponent() -> None:
    """187460, ldexp.Tensor: no gradient where an integer exponent is negative"""
    got = torch.func.grad(lambda x: x.ldexp(torch.tensor(-1)))(torch.tensor(5.0))
    assert got == 0.5, got


def ctc_gradient_assumes_a_softmax() -> None:
    """52241, _ctc_loss: its gradient sums to 0 over the classes, and the derivative to -1"""
    scores = torch.full((3, 1, 2), math.log(0.5), requires_grad=True)
    F.ctc_loss(scores, torch.tensor([[1]]), [3], [1], reduction="sum").backward()
    assert math.isclose(scores.grad[0].sum(), -1, rel_tol=1e-4), scores.grad


def sinc_curvature_at_zero() -> None:
    """196703, sinc: NaN for its second derivative at 0"""
    got = torch.func.grad(torch.func.grad(torch.sinc))(torch.tensor(0.0))
    assert got.isfinite(), got


def logcumsumexp_tangent_underflows() -> None:
    """196705, logcumsumexp: the first element's tangent vanishes before a far larger one"""
    x = torch.tensor([-40.0, 1.0, 40.0], dtype=torch.float64)
    _, got = jvp(lambda x: x.logcumsumexp(0), (x,), (torch.ones_like(x),))
    assert math.isclose(got[0], 1), got


def cumprod_forward_over_forward() -> None:
    """196701, cumprod: a wrong mixed derivative beside a zero"""
    got = jacfwd(jacfwd(lambda x: x.cumprod(0).sum()))(torch.tensor([4.0, 0.0, 5.0]))
    assert got[0, 1] == got[1, 0] == 6, got


def cholesky_inverse_tangent() -> None:
    """196682, cholesky_inverse: its tangent is not that of the inverse of L L^T"""
    factor = torch.tensor([[2.0, 0.0], [-1.5, 1.0]])
    point = (factor,), (torch.eye(2),)
    got, wanted = jvp(torch.cholesky_inverse, *point), jvp(lambda x: (x @ x.T).inverse(), *point)
    torch.testing.assert_close(got, wanted, rtol=1e-3, atol=1e-3)


def prod_hessian_in_float16() -> None:
    """193012, prod: a scaled Hessian that float16 can hold is not finite"""
    x = torch.tensor([1.0, 0.0078125, 2.0], dtype=torch.float16)
    got = hessian(lambda x: 1024 * x.prod(), x)
    assert got.isfinite().all(), got


def batch_norm_statistics_on_meta() -> None:
    """100985, native_batch_norm: in eval mode the saved mean is empty on the CPU alone"""
    arguments = torch.ones(3, 5), None, None, torch.zeros(5), torch.ones(5)
    on_meta = [x if x is None else x.to("meta") for x in arguments]
    real, said = (
        torch.native_batch_norm(*its, False, 0.1, 1e-5)[1] for its in (arguments, on_meta)
    )
    assert said.shape == real.shape, said.shape


def nearest_decomposition_with_a_factor() -> None:
    """175154, upsample_nearest2d.vec: other pixels where the factor leaves a side as it was"""
    op, image = torch.ops.aten.upsample_nearest2d.vec, torch.arange(16.0).view(1, 1, 4, 4)
    arguments = image, None, [1.2, 1.2]
    assert torch._decomp.decomposition_table[op](*arguments).equal(op(*arguments))
