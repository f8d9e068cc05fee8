"""Reported bugs of derivatives, fake kernels and decompositions, alive in torch 2.13.0 on the CPU.

Each function raises AssertionError or crashes while its bug is there, and returns once it is
fixed. Each docstring starts with the pytorch/pytorch report number and the overload at fault.
The derivatives come first, then the fake kernels, then the decompositions.
"""

import math

import torch
import torch.nn.functional as F
from torch._decomp import decomposition_table
from torch._subclasses.fake_tensor import FakeTensorMode
from torch.func import hessian, jacfwd, jacrev, jvp

aten = torch.ops.aten


def layer_norm_bias_without_weight() -> None:
    """79705, native_layer_norm: without a weight, the double backward drops the bias term"""
    rows = torch.tensor([[0.5, -1.0, 2.0], [3.0, 0.25, 1.0]]).double().requires_grad_()
    bias = torch.tensor([0.1, 0.2, 0.3]).double().requires_grad_()
    upstream = torch.ones_like(rows, requires_grad=True)
    out = aten.native_layer_norm(rows, [3], None, bias, 1e-3)[0]
    _, of_bias = torch.autograd.grad(out, (rows, bias), upstream, create_graph=True)
    (got,) = torch.autograd.grad(of_bias.sum(), upstream, materialize_grads=True)
    assert got.eq(1).all(), got


def logaddexp_curvature_far_apart() -> None:
    """196704, logaddexp: the second derivative is NaN when the operands are far apart"""
    low = torch.tensor(-450.0, dtype=torch.float64, requires_grad=True)
    out = low.logaddexp(torch.tensor(520.0, dtype=torch.float64))
    (slope,) = torch.autograd.grad(out, low, create_graph=True)
    (got,) = torch.autograd.grad(slope, low)
    assert got.abs() < 1e-12, got


def det_hessian_at_equal_singular_values() -> None:
    """192521, _linalg_det: the Hessian of torch.func is NaN when singular values repeat"""
    matrix = 3 * torch.eye(2, dtype=torch.float64)
    got = hessian(torch.linalg.det)(matrix)
    want = hessian(lambda m: m[0, 0] * m[1, 1] - m[0, 1] * m[1, 0])(matrix)
    assert torch.allclose(got, want), got


def slogdet_forward_over_forward() -> None:
    """196697, _linalg_slogdet: forward mode applied twice gives a zero second derivative"""
    matrix = torch.tensor([[4.0, -1.0], [0.5, 2.0]], dtype=torch.float64)
    got = jacfwd(jacfwd(lambda m: torch.linalg.slogdet(m).logabsdet))(matrix)
    want = hessian(lambda m: (m[0, 0] * m[1, 1] - m[0, 1] * m[1, 0]).log())(matrix)
    assert torch.allclose(got, want), got


def cholesky_solve_tangent_of_factor() -> None:
    """196694, cholesky_solve: forward mode is wrong when a square right side is broadcast"""
    factors = (1 + torch.arange(27.0).view(3, 3, 3) / 8).double().tril()
    tangent = factors.cos().tril()
    right = torch.arange(9.0).view(3, 3).double()
    _, got = jvp(lambda f: torch.cholesky_solve(right, f), (factors,), (tangent,))
    _, want = jvp(lambda f: (f @ f.mT).inverse() @ right, (factors,), (tangent,))
    assert torch.allclose(got, want), (got - want).abs().max()


def householder_forward_over_forward() -> None:
    """196698, linalg_householder_product: forward mode applied twice gives wrong numbers"""

    def product(p: torch.Tensor) -> torch.Tensor:
        return torch.linalg.householder_product(p[:3, None], p[3:])[:, 0]

    def explicit(p: torch.Tensor) -> torch.Tensor:
        return torch.stack([1 - p[3], -p[3] * p[1], -p[3] * p[2]])

    point = torch.tensor([1.0, 0.5, -1.5, 2 / 3.5], dtype=torch.float64)
    assert torch.allclose(jacfwd(product)(point), jacfwd(explicit)(point))
    got, want = (jacfwd(jacfwd(f))(point) for f in (product, explicit))
    assert torch.allclose(got, want), (got - want).abs().max()


def solve_reverse_over_forward() -> None:
    """192540, _linalg_solve_ex: the derivative of its forward-mode rule lacks a term"""
    matrix = torch.tensor([[2.0, 0.5], [-1.0, 3.0]], dtype=torch.float64)
    right = torch.tensor([1.0, -4.0], dtype=torch.float64)
    got = jacrev(jacfwd(lambda m: torch.linalg.solve(m, right)))(matrix)
    want = jacrev(jacrev(lambda m: m.inverse() @ right))(matrix)
    assert torch.allclose(got, want), (got - want).abs().max()


def asin_gradient_in_bfloat16() -> None:
    """162907, asin: the bfloat16 gradient rounds at each step and is two units off or more"""
    points = (torch.arange(32, 128) / 256).bfloat16()[:, None].repeat(1, 128).requires_grad_()
    upstream = (1 + torch.arange(128) / 128).bfloat16().expand_as(points)
    (got,) = torch.autograd.grad(points.asin(), points, upstream)
    want = (upstream.double() / (1 - points.detach().double() ** 2).sqrt()).bfloat16()
    units = (got.view(torch.int16) - want.view(torch.int16)).abs().max()
    assert units < 2, units


def logit_loss_gradient_in_the_tail() -> None:
    """195529, binary_cross_entropy_with_logits: the gradient cancels to 0 for a large logit"""
    logit = torch.tensor([45.0], dtype=torch.float64, requires_grad=True)
    loss = F.binary_cross_entropy_with_logits(logit, torch.ones_like(logit))
    (got,) = torch.autograd.grad(loss, logit)
    assert math.isclose(got.item(), -math.exp(-45), rel_tol=1e-6), got


def max_pool_gradient_with_strided_indices() -> None:
    """197888, adaptive_max_pool3d_backward: strided indices are read as if contiguous"""
    volume = torch.rand(1, 3, 4, 4, 4, generator=torch.manual_seed(5))
    out, indices = aten.adaptive_max_pool3d(volume, [2, 2, 2])
    strided = indices.contiguous(memory_format=torch.channels_last_3d)
    got = aten.adaptive_max_pool3d_backward(out, volume, strided)
    want = aten.adaptive_max_pool3d_backward(out, volume, indices)
    assert got.equal(want), (got - want).abs().max()


def batch_norm_forward_over_forward() -> None:
    """196699, native_batch_norm: forward mode applied twice gives wrong numbers in training"""
    batch = torch.tensor([[0.5], [-1.0], [2.5]], dtype=torch.float64)
    got = jacfwd(jacfwd(lambda b: F.batch_norm(b, None, None, training=True, eps=0.1)))(batch)
    want = hessian(lambda b: (b - b.mean()) / (b.var(correction=0) + 0.1).sqrt())(batch)
    assert torch.allclose(got, want), (got - want).abs().max()


def sigmoid_gradient_in_the_tail() -> None:
    """195527, sigmoid: the gradient cancels to 0 in the upper tail, but not in the lower one"""
    points = torch.tensor([-52.0, 52.0], dtype=torch.float64, requires_grad=True)
    (got,) = torch.autograd.grad(points.sigmoid().sum(), points)
    assert math.isclose(*got.tolist(), rel_tol=1e-6), got


def logit_gradient_at_nan() -> None:
    """195075, logit_backward: at NaN the vector loop gives 0 and the scalar loop NaN"""
    points = torch.full((67,), math.nan, requires_grad=True)
    (got,) = torch.autograd.grad(points.logit(0.25).sum(), points)
    assert got.isnan().all() or got.eq(0).all(), got


def fake_convolution_bias_gradient() -> None:
    """119407, convolution_backward: the fake bias gradient takes its shape from bias_sizes"""
    tensors = torch.ones(2, 3, 4, 4), torch.ones(2, 1, 5, 5), torch.ones(3, 1, 2, 2)
    rest = [7], [1, 1], [0, 0], [1, 1], False, [0, 0], 1, [True] * 3
    want = aten.convolution_backward(*tensors, *rest)[2]
    with FakeTensorMode() as mode:
        got = aten.convolution_backward(*map(mode.from_tensor, tensors), *rest)[2]
    assert got.shape == want.shape, (got.shape, want.shape)


def fake_batch_norm_strides() -> None:
    """192668, native_batch_norm: the fake result keeps permuted strides, the real one does not"""
    batch = torch.rand(5, 3, 2).permute(2, 1, 0)
    rest = None, None, None, None, True, 0.2, 1e-3
    want = aten.native_batch_norm(batch, *rest)[0]
    with FakeTensorMode() as mode:
        got = aten.native_batch_norm(mode.from_tensor(batch), *rest)[0]
    assert got.stride() == want.stride(), (got.stride(), want.stride())


def fake_mm_of_two_dtypes() -> None:
    """172183, mm: the fake kernel takes operands of two dtypes, which the real one refuses"""
    with FakeTensorMode():
        try:
            got = torch.ones(2, 3).mm(torch.ones(3, 4, dtype=torch.float64))
        except RuntimeError:
            return
    raise AssertionError(got)


def fake_logcumsumexp_of_integers() -> None:
    """197807, logcumsumexp: the fake kernel takes integers, which the real one refuses"""
    with FakeTensorMode():
        try:
            got = torch.ones(5, dtype=torch.int16).logcumsumexp(0)
        except RuntimeError:
            return
    raise AssertionError(got)


def fake_copysign_strides() -> None:
    """198364, copysign.Tensor: the fake result has the layout of the second operand"""
    sizes, signs = torch.rand(4, 3).t(), -torch.ones(3, 4)
    want = sizes.copysign(signs)
    with FakeTensorMode() as mode:
        got = mode.from_tensor(sizes).copysign(mode.from_tensor(signs))
    assert got.stride() == want.stride(), (got.stride(), want.stride())


def fake_nansum_over_no_dimensions() -> None:
    """191188, nansum: an empty dim list reduces nothing in the fake kernel, all in the real one"""
    values = torch.ones(4, 2, 5)
    want = values.nansum(dim=[])
    with FakeTensorMode() as mode:
        got = mode.from_tensor(values).nansum(dim=[])
    assert got.shape == want.shape, (got.shape, want.shape)


def fake_addmv_with_a_longer_addend() -> None:
    """195579, addmv: the fake result takes the length of an addend that the real kernel refuses"""
    with FakeTensorMode():
        try:
            got = torch.addmv(torch.ones(6), torch.ones(1, 3), torch.ones(3))
        except RuntimeError:
            return
    raise AssertionError(got)


def decomposed_multilabel_margin_padding() -> None:
    """141017, multilabel_margin_loss_forward: the decomposition counts the slots from -1 on"""
    args = torch.tensor([[0.2, 0.9, -0.4, 0.1]]), torch.tensor([[2, -1, 0, 0]]), 1
    op = aten.multilabel_margin_loss_forward.default
    got, want = decomposition_table[op](*args)[0], op(*args)[0]
    assert torch.allclose(got, want), (got, want)


def decomposed_normal_of_two_dtypes() -> None:
    """194547, normal.Tensor_Tensor: the decomposition promotes, the kernel keeps mean's dtype"""
    mean, deviation = torch.ones(2, 3, dtype=torch.bfloat16), torch.full((2, 3), 0.5)
    got = decomposition_table[aten.normal.Tensor_Tensor](mean, deviation)
    want = torch.normal(mean, deviation)
    assert got.dtype == want.dtype, (got.dtype, want.dtype)


def decomposed_constant_pad_strides() -> None:
    """144187, constant_pad_nd: the decomposition gives other strides when it only crops"""
    block = torch.rand(3, 6, 7).transpose(1, 2)
    got = decomposition_table[aten.constant_pad_nd.default](block, [0, 0, -1, -3])
    want = aten.constant_pad_nd(block, [0, 0, -1, -3])
    assert got.stride() == want.stride(), (got.stride(), want.stride())
