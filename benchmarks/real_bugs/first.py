"""The reported bugs that the extreme sweeps were built on. later.py says what each function is."""

import math

import torch
import torch.nn.functional as F


def complex_sigmoid_at_minus_inf() -> None:
    """159870, sigmoid: NaN where the real part is -inf"""
    got = torch.sigmoid(torch.complex(torch.tensor(-math.inf), torch.tensor(0.5)))
    assert got.abs() == 0, got


def trigamma_at_a_pole() -> None:
    """55357, polygamma: a finite number at a negative integer"""
    got = torch.tensor([-1.0, -7.0]).polygamma(1)
    assert not got.isfinite().any(), got


def i0_overflows_early() -> None:
    """192293, i0: inf where the result is 5e37"""
    got = torch.special.i0(torch.tensor(90.0))
    assert got.isfinite(), got


def norm_of_large_numbers() -> None:
    """193006, linalg_vector_norm: its squares overflow"""
    got = torch.linalg.vector_norm(torch.full((4,), 2.0**70))
    assert got == 2.0**71, got


def ldexp_of_a_large_exponent() -> None:
    """133265, ldexp.Tensor: the power of two overflows by itself"""
    got = torch.tensor([2.0**-40]).ldexp(torch.tensor([130.0]))
    assert got == 2.0**90, got


def det_of_a_large_rotation() -> None:
    """34061, _linalg_det: the product of the pivots underflows on the way to 1"""
    rotation = torch.linalg.svd(torch.rand(600, 600, generator=torch.manual_seed(1))).U
    assert 0.9 < torch.det(rotation).abs() < 1.1


def attention_loses_nan() -> None:
    """141128, _scaled_dot_product_flash_attention_for_cpu: zeros for a NaN query on few keys"""
    keys = torch.ones(1, 1, 3, 4)
    got = F.scaled_dot_product_attention(keys * math.nan, keys, keys)
    assert got.isnan().all(), got


def grid_sample_loses_nan() -> None:
    """24823, grid_sampler_2d: a pixel of the border for a NaN coordinate"""
    grid = torch.tensor([math.nan, 0.0]).view(1, 1, 1, 2)
    got = F.grid_sample(torch.ones(1, 1, 2, 2), grid, "bilinear", "border", align_corners=True)
    assert got.isnan().all(), got


def clamp_wraps_its_bound() -> None:
    """107702, clamp: -1 is taken for 255 beside uint8"""
    try:
        got = torch.clamp(torch.arange(3, dtype=torch.uint8), min=-1)
    except RuntimeError:
        return
    assert got.tolist() == [0, 1, 2], got


def lcm_of_the_least_integer() -> None:
    """121343, lcm: it divides the least int64 by -1"""
    others = torch.arange(1, 100)
    torch.full_like(others, torch.iinfo(torch.int64).min).lcm(others)


def lstm_cell_with_a_state_of_rank_three() -> None:
    """175978, lstm_cell: a crash for a state that has a dimension too many"""
    state = torch.zeros(1, 2, 2)
    try:
        torch.lstm_cell(torch.zeros(1, 4), (state, state), torch.zeros(8, 4), torch.zeros(8, 2))
    except RuntimeError:
        return


def ctc_label_out_of_range() -> None:
    """193794, _ctc_loss: it reads past the last class"""
    try:
        got = F.ctc_loss(torch.full((5, 2, 3), -1.0), torch.tensor([[3], [1]]), [5, 5], [1, 1])
    except (RuntimeError, ValueError, IndexError):
        return
    raise AssertionError(got)


def pooling_sums_in_bfloat16() -> None:
    """140696, _adaptive_avg_pool3d: its sum stalls"""
    got = F.adaptive_avg_pool3d(torch.full((1, 12, 12, 24), 2.0).bfloat16(), (1, 1, 2))
    assert got.flatten().tolist() == [2, 2], got


def norm_of_many_numbers() -> None:
    """169237, linalg_vector_norm: its sum drifts over 2**24 terms"""
    got = torch.linalg.vector_norm(torch.full((4096, 4096), 0.6))
    assert abs(got / 4096 - 0.6) < 1e-3, got


def triu_in_place_on_one_row() -> None:
    """165987, triu: in place it takes an expanded tensor, and gives a wrong one"""
    try:
        got = torch.tensor([1.0, 2.0]).expand(2, 2).triu_()
    except RuntimeError:
        return
    assert got.tolist() == [[1, 2], [0, 2]], got


def lstsq_keeps_old_pivots() -> None:
    """187411, linalg_lstsq: gelsy does not clear its pivots, so a singular matrix goes wrong"""
    matrices = torch.eye(4).repeat(2, 1, 1)
    matrices[1, 0, 0] = 0
    got = torch.linalg.lstsq(matrices, torch.ones(2, 4, 1), driver="gelsy").rank
    assert got.tolist() == [4, 3], got
