"""Reported forward bugs of ATen ops that are alive in torch 2.13.0 on the CPU.

Each function raises AssertionError or crashes while its bug is there, and returns once it is
fixed. Each docstring starts with the pytorch/pytorch report number and the overload at fault.
"""

import math

import torch
import torch.nn.functional as F


def fmod_huge_quotient() -> None:
    """193753, fmod.Tensor: NaN in the vector loop when the quotient overflows"""
    top = torch.full((64,), 2.0**1000, dtype=torch.float64)
    got = torch.fmod(top, torch.full_like(top, 3 * 2.0**-60))
    assert got.tolist() == [2.0**-60] * 64, got


def histc_count_stalls() -> None:
    """96613, histc: a float32 bin stops counting at 2**24 per thread"""
    count = 2**24 + 4096
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        got = torch.histc(torch.ones(count), bins=2, min=0, max=4)
    finally:
        torch.set_num_threads(threads)
    assert got.tolist() == [count, 0], got


def histc_equal_limits() -> None:
    """126021, histc: equal nonzero limits are dropped, so values outside them are counted"""
    try:
        got = torch.histc(torch.tensor([-20.0, 3.0, 40.0]), bins=3, min=3, max=3)
    except (RuntimeError, ValueError):
        return  # Refusing the range is a fix too.
    assert got.sum().item() == 1, got


def arange_int64_fractional_end() -> None:
    """149097, arange.start_step: int64 truncates a fractional end and loses the last element"""
    try:
        got = torch.arange(2, 6.5, 2, dtype=torch.int64)
    except (RuntimeError, ValueError):
        return  # Refusing a fractional end is a fix too.
    assert got.tolist() == [2, 4, 6], got


def bce_with_logits_minus_inf() -> None:
    """135359, binary_cross_entropy_with_logits: a logit of -inf gives NaN, not inf"""
    got = F.binary_cross_entropy_with_logits(torch.tensor([-math.inf]), torch.tensor([0.25]))
    assert got.item() == math.inf, got


def solve_triangular_negated_out() -> None:
    """178379, linalg_solve_triangular: wrong sign when out is B and has the negative bit"""
    lower = torch.tensor([[2.0, 0.0], [1.0, 1.0]])
    rhs = torch.tensor([[-2.0, -4.0], [-4.0, -6.0]])._neg_view()
    got = torch.linalg.solve_triangular(lower, rhs, upper=False, out=rhs)
    assert got.resolve_neg().tolist() == [[1, 2], [3, 4]], got


def avg_pool3d_strided_out() -> None:
    """84577, avg_pool3d: a strided out is written as if it were contiguous"""
    volume = torch.arange(32.0).view(1, 2, 2, 2, 4)
    out = torch.zeros(1, 2, 1, 1, 4)[..., ::2]
    F.avg_pool3d(volume, 2, out=out)
    assert out.flatten().tolist() == [6.5, 8.5, 22.5, 24.5], out


def sign_of_nan() -> None:
    """41245, sign: NaN gives 0"""
    got = torch.full((3,), math.nan).sign()
    assert got.isnan().all(), got


def igamma_drops_nan() -> None:
    """132614, igamma: a NaN argument gives 0 or 1 when the other argument is 0 or inf"""
    shape = torch.tensor([math.nan, math.nan, math.inf])
    got = torch.igamma(shape, torch.tensor([0.0, math.inf, math.nan]))
    assert got.isnan().all(), got


def zeta_infinite_shift() -> None:
    """187294, special_zeta: an infinite second argument gives NaN, not 0"""
    got = torch.special.zeta(torch.tensor([3.5]), torch.tensor([math.inf]))
    assert got.item() == 0, got


def silu_minus_inf() -> None:
    """160876, silu: -inf gives NaN, not 0"""
    got = F.silu(torch.full((3,), -math.inf))
    assert got.tolist() == [0, 0, 0], got


def complex_zero_to_the_zero() -> None:
    """54622, pow.Tensor_Tensor: complex 0 to the power 0 gives NaN, not 1"""
    zero = torch.zeros(3, dtype=torch.complex128)
    got = zero.pow(zero)
    assert got.tolist() == [1, 1, 1], got


def pow_half_of_negative_zero() -> None:
    """127163, pow.Tensor_Scalar: the square root shortcut keeps the sign of -0.0"""
    got = torch.full((3,), -0.0, dtype=torch.float64).pow(0.5)
    assert not got.signbit().any(), got


def unique_dim_with_nan() -> None:
    """95583, unique_dim: a NaN in the input leaves duplicates of other values in the result"""
    got = torch.unique(torch.tensor([5.0, 7.0, math.nan, 7.0, 5.0, 6.0]), dim=0)
    assert got[~got.isnan()].tolist() == [5, 6, 7], got


def addmm_out_is_factor() -> None:
    """48900, addmm: an out that is also mat1 gives a wrong product and no error"""
    left = torch.tensor([[1.0, 2.0], [3.0, 4.0]])
    try:
        torch.addmm(torch.full((2, 2), 10.0), left, 2 * torch.eye(2), out=left)
    except RuntimeError:
        return  # Refusing the overlap is a fix too.
    assert left.tolist() == [[12, 14], [16, 18]], left


def flash_attention_strided_last_dim() -> None:
    """187506, _scaled_dot_product_flash_attention_for_cpu: ignores the last dimension's stride"""
    strided = torch.arange(128.0).sin().view(1, 2, 4, 16)[..., ::2]
    dense = strided.contiguous()
    want = (dense @ dense.mT / math.sqrt(8)).softmax(-1) @ dense
    got = torch._scaled_dot_product_flash_attention_for_cpu(dense, dense, strided)[0]
    assert torch.allclose(got, want, atol=1e-4), (got - want).abs().max()


def embedding_bag_short_last_offset() -> None:
    """191965, _embedding_bag: the modes disagree on indices that lie past the last offset"""
    table = torch.tensor([[2.0], [4.0], [12.0], [30.0]])
    args = torch.arange(4), table, torch.tensor([0, 3])
    try:
        got = [
            F.embedding_bag(*args, mode=mode, include_last_offset=True).item()
            for mode in ("sum", "mean", "max")
        ]
    except (RuntimeError, ValueError):
        return  # Refusing these offsets is a fix too.
    assert [round(value, 3) for value in got] in ([18, 6, 12], [48, 12, 30]), got


def logit_eps_above_half() -> None:
    """177839, logit: with eps above 0.5 the vector loop and the scalar loop differ in sign"""
    rows = torch.full((2, 80), 0.125)[:, :67]
    try:
        got, want = torch.logit(rows, 0.75), torch.logit(rows[0, 0], 0.75)
    except (RuntimeError, ValueError):
        return  # Refusing this eps is a fix too.
    assert torch.allclose(got, want), (got, want)


def index_reduce_bfloat16_mean() -> None:
    """139242, index_reduce: a bfloat16 mean is wrong because the sum and the count stall"""
    source = torch.tensor([0.0, 0.0, 0.0, 1.0], dtype=torch.bfloat16).repeat(200)
    index = torch.zeros(800, dtype=torch.int64)
    got = torch.full((1,), 0.25, dtype=torch.bfloat16).index_reduce(0, index, source, "mean")
    assert abs(got.item() - 0.25) < 0.02, got


def softmax_strided_out() -> None:
    """75923, _softmax: a strided out is written as if it were contiguous"""
    out = torch.full((4, 6), -1.0)[:, ::2]
    torch._softmax(torch.zeros(4, 3), 0, False, out=out)
    assert torch.allclose(out, torch.tensor(0.25)), out


def matrix_exp_degree_eight() -> None:
    """196592, linalg_matrix_exp: a wrong coefficient costs five digits for norms near 0.05"""
    got = torch.linalg.matrix_exp(torch.diag(torch.tensor([0.045, -0.03], dtype=torch.float64)))
    assert abs(got[0, 0].item() - math.exp(0.045)) < 1e-13, got[0, 0].item()


def complex_add_infinity() -> None:
    """82510, add.Tensor: an infinite real part of the second operand makes the other part NaN"""
    left = torch.tensor([complex(math.inf, 2.0)])
    got = left + torch.tensor([complex(math.inf, 3.0)])
    assert got.item() == complex(math.inf, 5.0), got


def searchsorted_nan_at_end() -> None:
    """158738, searchsorted.Tensor: values are placed after a NaN that ends the sorted sequence"""
    got = torch.searchsorted(torch.tensor([10.0, 20.0, math.nan]), torch.tensor([25.0]))
    assert got.item() == 2, got


def floor_divide_bfloat16() -> None:
    """193754, div.Tensor_mode: bfloat16 floor division rounds midway and exceeds the quotient"""
    top = torch.full((5,), 1120.0, dtype=torch.bfloat16)
    got = torch.div(top, torch.full_like(top, 6.0), rounding_mode="floor")
    assert got.tolist() == [186] * 5, got


def ndtr_lower_tail() -> None:
    """192295, special_ndtr: the lower tail cancels to 0"""
    got = torch.special.ndtr(torch.tensor(-11.0, dtype=torch.float64)).item()
    assert math.isclose(got, 1.9106595744986757e-28, rel_tol=1e-9), got


def lu_unpack_no_pivots() -> None:
    """121584, lu_unpack: empty pivots with a nonempty factorization crash the process"""
    try:
        torch.lu_unpack(torch.eye(3), torch.zeros(0, dtype=torch.int32))
    except (RuntimeError, ValueError):
        return
    raise AssertionError("empty pivots were accepted")


def median_of_no_integers() -> None:
    """71636, median: an empty integer tensor gives NaN cast to an integer"""
    try:
        got = torch.zeros(0, dtype=torch.int32).median()
    except (RuntimeError, IndexError, ValueError):
        return  # The report asks for an error.
    assert got.isnan(), got


def quantile_towards_infinity() -> None:
    """133998, quantile: interpolating towards inf gives NaN once the weight reaches 0.5"""
    got = torch.quantile(torch.tensor([3.0, math.inf]), torch.tensor([0.25, 0.75]))
    assert got.tolist() == [math.inf, math.inf], got


def minimum_sign_of_zero() -> None:
    """193781, minimum: the vector loop and the scalar loop pick different zeros"""
    signs = torch.minimum(torch.zeros(67), torch.full((67,), -0.0)).signbit()
    assert (signs == signs[0]).all(), signs


def group_norm_strided_weight() -> None:
    """186414, native_group_norm: a strided weight is read as if it were contiguous"""
    data = torch.tensor([-1.0, 1.0]).repeat(1, 3, 1)
    weight = torch.tensor([2.0, 9.0, 3.0, 9.0, 4.0, 9.0])[::2]
    got = torch.native_group_norm(data, weight, None, 1, 3, 2, 1, 1e-12)[0]
    assert torch.allclose(got[0, :, 1], torch.tensor([2.0, 3.0, 4.0])), got
