"""Reported forward bugs of elementwise, reducing, indexing and random ops.

They were collected after those in latest.py, and have the form of those in later.py.
"""

import math

import torch

aten = torch.ops.aten


def inplace_sub_of_own_column() -> None:
    """135487, sub.Tensor: subtracting a broadcast view of self reads overwritten values"""
    x = torch.tensor([[3.0, 8.0, 6.0], [2.0, 4.0, 9.0]])
    try:
        got = x.sub_(x[:, :1])
    except RuntimeError:
        return
    assert got.tolist() == [[0.0, 5.0, 3.0], [0.0, 2.0, 7.0]], got


def poisson_of_infinite_rate() -> None:
    """102811, poisson: an infinite rate gives a meaningless finite count"""
    rate = torch.full((3,), math.inf, dtype=torch.float64)
    try:
        got = torch.poisson(rate, generator=torch.Generator().manual_seed(1))
    except (RuntimeError, ValueError):
        return
    assert not (got.isfinite() | (got < 0)).any(), got


def multinomial_draws_zero_weight() -> None:
    """50034, multinomial: without replacement, categories of weight zero are drawn"""
    weights = torch.tensor([0.0, 0.25, 0.0, 0.75, 0.0])
    try:
        got = torch.multinomial(weights, 4, generator=torch.Generator().manual_seed(2))
    except (RuntimeError, ValueError):
        return
    assert (weights[got] > 0).all(), got


def multinomial_never_reaches_tail() -> None:
    """43115, multinomial: with very many float32 weights, later categories are never drawn"""
    weights = torch.ones(2**22 + 1)
    weights[0] = 2.0**25
    draws = torch.multinomial(weights, 4000, True, generator=torch.Generator().manual_seed(3))
    got = (draws > 0).double().mean().item()
    assert abs(got - 1 / 9) < 0.03, got


def cat_of_empties_takes_any_dim() -> None:
    """86918, cat: an out-of-range dim is accepted when every input has shape (0,)"""
    try:
        got = torch.cat([torch.zeros(0), torch.zeros(0)], dim=6)
    except (IndexError, RuntimeError):
        return
    assert got is None, got


def cummax_of_empty_takes_any_dim() -> None:
    """188224, cummax: an out-of-range dim is accepted when the input has no elements"""
    try:
        got = torch.cummax(torch.zeros(0, 2), 7)
    except (IndexError, RuntimeError):
        return
    assert got is None, got


def foreach_refuses_empty_list() -> None:
    """162911, _foreach_abs: an empty list of tensors raises instead of giving an empty list"""
    try:
        got = list(torch._foreach_abs([]))
    except RuntimeError as error:
        got = error
    assert got == [], got


def to_ignores_contiguous_format() -> None:
    """132020, to.dtype_layout: asking for contiguous_format returns a non-contiguous tensor"""
    x = torch.arange(15.0).reshape(3, 5).t()
    got = aten.to.dtype_layout(x, memory_format=torch.contiguous_format)
    assert got.is_contiguous(), got


def trunc_div_of_int_min_by_minus_one() -> None:
    """138425, div.Tensor_mode: the lowest int32 divided by -1 kills the process with SIGFPE"""
    x = torch.tensor([14, -(2**31)], dtype=torch.int32)
    y = torch.tensor([4, -1], dtype=torch.int32)
    try:
        got = torch.div(x, y, rounding_mode="trunc")
    except (RuntimeError, OverflowError):
        return
    assert got[0].item() == 3, got


def integer_logspace_truncates_start() -> None:
    """82242, logspace: with an integer dtype, a fractional exponent is cut before the power"""
    got = torch.logspace(1.5, 3, 2, dtype=torch.int32)
    assert got.tolist() == [31, 1000], got


def dirichlet_of_tiny_concentration() -> None:
    """76030, _sample_dirichlet: tiny concentrations give the simplex's centre, not a corner"""
    alpha = torch.full((400, 3), 1e-4)
    draws = torch._sample_dirichlet(alpha, generator=torch.Generator().manual_seed(4))
    got = (draws.amax(1) > 0.9).double().mean().item()
    assert got > 0.95, got


def gcd_of_lowest_integer_is_negative() -> None:
    """187338, gcd: the result is negative when one operand is the dtype's lowest value"""
    x = torch.tensor([-128, -128], dtype=torch.int8)
    got = torch.gcd(x, torch.tensor([124, 6], dtype=torch.int8))
    assert got.tolist() == [4, 2], got


def quantile_refuses_long_input() -> None:
    """64947, quantile.scalar: an input of more than 2**24 elements is refused as too large"""
    try:
        got = torch.quantile(torch.full((2**24 + 3,), 2.5), 0.25).item()
    except RuntimeError as error:
        got = error
    assert got == 2.5, got


def addcdiv_overflows_before_dividing() -> None:
    """170869, addcdiv: value times the numerator overflows although the result is small"""
    big = torch.full((3,), 2e38)
    got = torch.addcdiv(torch.ones(3), big, big, value=4)
    assert torch.allclose(got, torch.full((3,), 5.0)), got


def cumsum_loses_negative_zero() -> None:
    """195851, cumsum: a leading negative zero comes out as a positive zero"""
    got = torch.cumsum(torch.tensor([-0.0, 2.0, 5.0]), 0)
    assert got[0].signbit(), got


def take_along_dim_wraps_large_index() -> None:
    """196106, take_along_dim: an index past the end wraps around instead of being refused"""
    x = torch.tensor([[5.0, 6.0, 7.0], [8.0, 9.0, 4.0]])
    try:
        got = torch.take_along_dim(x, torch.tensor([[7], [1]]), dim=1)
    except (IndexError, RuntimeError):
        return
    assert got is None, got


def zeta_swallows_nan_exponent() -> None:
    """138464, special_zeta: a NaN exponent gives inf when the offset is minus infinity"""
    got = torch.special.zeta(torch.full((2,), math.nan), torch.full((2,), -math.inf))
    assert got.isnan().all(), got


def index_copy_refuses_negative_index() -> None:
    """73501, index_copy: a negative index is refused although index_fill takes it"""
    try:
        got = torch.zeros(4).index_copy(0, torch.tensor([-1]), torch.tensor([6.0])).tolist()
    except IndexError as error:
        got = error
    assert got == [0.0, 0.0, 0.0, 6.0], got


def sum_over_no_dims_reduces_all() -> None:
    """29137, sum.dim_IntList: an empty list of dims reduces every dim instead of none"""
    x = torch.arange(6.0).reshape(2, 3)
    try:
        got = torch.sum(x, dim=[])
    except RuntimeError:
        return
    assert got.shape == x.shape, got


def half_index_put_accumulate_stalls() -> None:
    """156173, index_put: accumulating float16 values into one slot stops growing at 2048"""
    index = torch.zeros(5000, dtype=torch.long)
    ones = torch.ones(5000, dtype=torch.float16)
    got = torch.zeros(2, dtype=torch.float16).index_put((index,), ones, accumulate=True)
    assert got.tolist() == [5000.0, 0.0], got
