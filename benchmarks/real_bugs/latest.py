"""More reported forward bugs of ATen ops, collected after the check `definition` was written.

They have the form of those in later.py.
"""

import math

import torch
import torch.nn.functional as F

aten = torch.ops.aten


def isin_matches_elements_with_each_other() -> None:
    """194725, isin.Tensor_Tensor: elements that promotion makes equal count as found"""
    elements = torch.tensor([2**26 + 1, 2**26 + 2, 7])
    got = torch.isin(elements, torch.arange(50.0))
    assert got.tolist() == [False, False, True], got


def remainder_zero_has_wrong_sign() -> None:
    """193755, remainder.Tensor: a zero result has the sign of the dividend, not the divisor"""
    got = torch.remainder(torch.tensor([-12.0, 7.5]), torch.tensor([4.0, -2.5]))
    assert got.signbit().tolist() == [False, True], got


def gelu_loses_negative_tail() -> None:
    """187806, gelu: the negative tail cancels to 0"""
    points = [-6.25, -7.5]
    got = F.gelu(torch.tensor(points))
    want = torch.tensor([x / 2 * math.erfc(-x / math.sqrt(2)) for x in points])
    assert torch.allclose(got, want, rtol=1e-2, atol=0), got


def chebyshev_of_nan_is_a_number() -> None:
    """187761, special_chebyshev_polynomial_u: NaN gives an uninitialised value"""
    for dtype in (torch.float32, torch.float64):
        x = torch.tensor([math.nan, 0.25, math.nan], dtype=dtype)
        got = torch.special.chebyshev_polynomial_u(x, torch.full_like(x, 3))
        assert got.isnan().tolist() == [True, False, True], got


def uint8_comparison_wraps_scalar() -> None:
    """101653, lt.Scalar: a scalar above 255 wraps around before it is compared with uint8"""
    try:
        got = torch.tensor([10, 90, 250], dtype=torch.uint8) < 300
    except (RuntimeError, OverflowError):
        return
    assert got.all(), got


def aminmax_takes_one_out_twice() -> None:
    """195338, aminmax: one tensor is taken for both outputs, and the minimum is lost"""
    both = torch.zeros(())
    try:
        got = torch.aminmax(torch.tensor([4.0, -3.0, 9.0]), out=(both, both))
    except RuntimeError:
        return
    assert (got.min.item(), got.max.item()) == (-3.0, 9.0), got


def std_mean_of_infinity() -> None:
    """138570, std_mean.correction: the mean is NaN where mean itself gives inf"""
    got = torch.std_mean(torch.tensor([2.0, math.inf, 5.0, -1.0]))[1]
    assert got.item() == math.inf, got


def cosine_similarity_exceeds_one() -> None:
    """78064, cosine_similarity: parallel vectors give more than 1"""
    rows = torch.arange(1.0, 1201.0).reshape(100, 12).sqrt()
    got = F.cosine_similarity(rows, rows).max().item()
    assert got <= 1, got


def layer_norm_variance_overflows() -> None:
    """162489, native_layer_norm: the float32 variance overflows though the result is near 1"""
    x = torch.tensor([[3e24, -1e24, 5e24, -4e24, 2e24]])
    got = F.layer_norm(x, (5,))
    assert torch.allclose(got, F.layer_norm(x.double(), (5,)).float(), atol=1e-4), got


def batch_norm_of_large_constant() -> None:
    """5410, native_batch_norm: a large constant channel is normalised to far from 0"""
    x = torch.tensor([4.7e8, -9.1e8]).reshape(1, 2, 1, 1).repeat(2, 1, 4, 4)
    got = F.batch_norm(x, None, None, training=True)
    assert got.abs().max() < 1e-2, got.unique()


def weight_norm_of_no_rows() -> None:
    """140699, _weight_norm_interface: a weight without rows divides by zero and crashes"""
    try:
        got = torch._weight_norm(torch.ones(0, 3), torch.ones(0, 1), 0)
    except RuntimeError:
        return
    assert got.shape == (0, 3), got


def soft_margin_loss_writes_past_out() -> None:
    """77529, soft_margin_loss: a reduced loss resizes its 0-d out and writes past it"""
    buffer = torch.full((6,), 8.0)
    scores, labels = torch.tensor([0.5, -1.5, 2.5]), torch.tensor([1.0, 1.0, -1.0])
    aten.soft_margin_loss.out(scores, labels, 1, out=buffer[0])
    got = buffer[1:]
    assert (got == 8).all(), got


def nll_loss2d_half_mean_overflows() -> None:
    """85791, nll_loss2d_forward: the float16 sum overflows before it is divided for the mean"""
    log_probs = torch.full((3, 2, 80, 80), -4.0, dtype=torch.float16)
    got = F.nll_loss(log_probs, torch.ones(3, 80, 80, dtype=torch.int64))
    assert abs(got.item() - 4) < 0.05, got


def pad_rounds_int64_value() -> None:
    """170798, pad: an int64 fill value above 2**53 is rounded through a double"""
    value = 2**58 + 3
    try:
        got = F.pad(torch.tensor([5, 6]), (1, 0), value=value)
    except RuntimeError:
        return
    assert got.tolist() == [value, 5, 6], got


def max_pool_window_of_padding_alone() -> None:
    """114216, max_pool2d_with_indices: a dilated window that misses the input gives -inf"""
    x = torch.arange(14.0).reshape(1, 1, 1, 14)
    try:
        got = F.max_pool2d(x, 3, stride=4, padding=1, dilation=2, ceil_mode=True)
    except RuntimeError:
        return
    assert got.isfinite().all(), got


def linear_interpolation_of_long_signal() -> None:
    """144643, upsample_linear1d: the weights are wrong beyond 2**23 outputs"""
    length = 5_000_000
    x = torch.zeros(1, 1, length)
    x[..., ::2] = 8
    got = F.interpolate(x, size=2 * length, mode="linear")[0, 0, -12:-4]
    assert torch.allclose(got, torch.tensor([6.0, 6.0, 2.0, 2.0] * 2), atol=0.1), got


def transposed_convolution_trusts_kernel_size() -> None:
    """194017, slow_conv_transpose3d: a kernel_size unlike the weight's corrupts memory"""
    x, weight = torch.ones(2, 3, 4, 4, 4), torch.ones(3, 2, 5, 5, 5)
    try:
        got = aten.slow_conv_transpose3d(x, weight, [2, 2, 2])
    except RuntimeError:
        return
    assert got.shape == (2, 2, 8, 8, 8), got.shape


def embedding_bag_without_bags() -> None:
    """175370, _embedding_bag: indices with empty offsets crash the process"""
    weight = torch.ones(6, 4, dtype=torch.float64)
    offsets = torch.zeros(0, dtype=torch.int64)
    try:
        got = aten._embedding_bag(weight, torch.tensor([5, 0, 2]), offsets)[0]
    except RuntimeError:
        return
    assert got.shape == (0, 4), got


def flash_attention_without_heads() -> None:
    """141219, _scaled_dot_product_flash_attention_for_cpu: an empty input divides by zero"""
    x = torch.ones(2, 0, 5, 8)
    try:
        got = aten._scaled_dot_product_flash_attention_for_cpu(x, x, x)[0]
    except RuntimeError:
        return
    assert got.shape == x.shape, got


def fft_c2c_negative_dim() -> None:
    """124384, _fft_c2c: a negative dim trips an internal assert"""
    x = torch.arange(15.0).reshape(3, 5).to(torch.complex64)
    try:
        got = aten._fft_c2c(x, [-1], 0, True)
    except (RuntimeError, IndexError) as error:
        assert "INTERNAL ASSERT" not in str(error), error
        return
    assert torch.allclose(got, torch.fft.fft(x), atol=1e-4), got


def fft_c2r_length_unlike_input() -> None:
    """141448, _fft_c2r: a last_dim_size too large for the input trips an internal assert"""
    x = torch.ones(2, 4, dtype=torch.complex64)
    try:
        got = aten._fft_c2r(x, [1], 0, 30)
    except RuntimeError as error:
        assert "INTERNAL ASSERT" not in str(error), error
        return
    assert torch.allclose(got, torch.fft.irfft(x, 30, norm="forward"), atol=1e-4), got


def linspace_to_infinity() -> None:
    """165537, linspace: an infinite end gives NaN for the points after the start"""
    try:
        got = torch.linspace(2, math.inf, 5, dtype=torch.float16)
    except RuntimeError:
        return
    assert (got[1:] == math.inf).all(), got


def half_arange_depends_on_length() -> None:
    """177599, arange.start_step: the float16 vector loop rounds twice, the scalar loop once"""
    short = torch.arange(100.03, 104.0, 0.27, dtype=torch.float16)
    got = torch.arange(100.03, 130.0, 0.27, dtype=torch.float16)[: len(short)]
    assert torch.equal(got, short), got - short


def embedding_bag_with_falling_offsets() -> None:
    """55549, embedding_bag.padding_idx: offsets that fall are taken, and rows go astray"""
    weight = torch.arange(1.0, 7.0).reshape(6, 1)
    try:
        got = F.embedding_bag(torch.arange(6), weight, torch.tensor([0, 5, 2]), mode="max")
    except RuntimeError:
        return
    assert got[0].item() == 5, got
