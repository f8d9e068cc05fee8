"""Reported forward bugs of layers, linear algebra, and sparse and quantised ops.

They were collected after those in latest.py, and have the form of those in later.py.
"""

import math

import torch
import torch.nn.functional as F

aten = torch.ops.aten


def sparse_times_dense_skips_the_broadcast() -> None:
    """188900, mul.Tensor: a sparse operand's dimension of size 1 is not broadcast"""
    row = torch.tensor([[3.0, 5.0]])
    dense = torch.arange(1.0, 7.0).reshape(3, 2)
    try:
        got = (row.to_sparse() * dense).to_dense()
    except RuntimeError:
        return
    assert torch.equal(got, row * dense), got


def gelu_of_minus_inf() -> None:
    """192318, gelu: -inf gives NaN, not 0"""
    got = F.gelu(torch.tensor([-math.inf, 0.0]))
    assert got.tolist() == [0.0, 0.0], got


def celu_with_infinite_alpha() -> None:
    """148065, celu: an infinite alpha gives NaN for a negative input"""
    try:
        got = F.celu(torch.tensor([-0.75, 2.0]), alpha=math.inf)
    except (RuntimeError, ValueError):
        return
    assert got.tolist() == [-0.75, 2.0], got


def transposed_convolution_sums_in_half() -> None:
    """153700, slow_conv_transpose2d: a float16 partial sum overflows though the total is 0"""
    x = torch.tensor([300.0, 300.0, -300.0, -300.0]).half().reshape(1, 1, 1, 4)
    weight = torch.full((1, 1, 1, 4), 200.0).half()
    got = aten.slow_conv_transpose2d(x, weight, [1, 4])[0, 0, 0, 3]
    assert got.item() == 0.0, got


def batch_norm_rounds_the_mean() -> None:
    """140112, native_batch_norm: in training the mean is rounded to bfloat16 before it is used"""
    x = torch.tensor([[[4.03125, 4.0]]], dtype=torch.bfloat16)
    got = aten.native_batch_norm(x, None, None, None, None, True, 0.1, 1e-5)[0]
    assert torch.allclose(got.float(), torch.tensor([[[0.98, -0.98]]]), atol=0.05), got


def sparse_broadcast_claims_to_be_coalesced() -> None:
    """162482, _sparse_broadcast_to: the result is marked coalesced though indices repeat"""
    indices = torch.zeros(0, 3, dtype=torch.int64)
    x = torch.sparse_coo_tensor(indices, torch.tensor([1.0, 2.0, 4.0]), (), check_invariants=True)
    got = aten._sparse_broadcast_to(x, [2]).coalesce()
    assert got.values().tolist() == [7.0, 7.0], got


def per_channel_quantisation_misrounds_a_tie() -> None:
    """139464, quantize_per_channel: an exact tie is not rounded to the even integer"""
    x = torch.tensor([[45.5], [84.5], [143.5]])
    scales = torch.tensor([7.0, 13.0, 41.0])
    zeros = torch.zeros(3, dtype=torch.int64)
    got = torch.quantize_per_channel(x, scales, zeros, 0, torch.qint8).int_repr()
    assert got.flatten().tolist() == [6, 6, 4], got


def dequantize_wraps_around() -> None:
    """153358, dequantize.self: a qint32 value less its zero point wraps around"""
    stored = torch.tensor([1_500_000_000], dtype=torch.int32)
    got = aten._make_per_tensor_quantized_tensor(stored, 0.5, -1_500_000_000).dequantize()
    assert math.isclose(got.item(), 1.5e9, rel_tol=1e-6), got


def attention_takes_fewer_values_than_keys() -> None:
    """193728, _scaled_dot_product_flash_attention_for_cpu: takes fewer values than keys"""
    query, key = torch.ones(1, 1, 2, 4), torch.ones(1, 1, 6, 4)
    value = torch.arange(24.0).reshape(1, 1, 6, 4)[:, :, :3]
    try:
        got = F.scaled_dot_product_attention(query, key, value)
    except (RuntimeError, ValueError):
        return
    assert got is None, got


def encoder_layer_takes_an_additive_mask_for_bool() -> None:
    """118628, _transformer_encoder_layer_fwd: a finite additive mask is read as bool, giving NaN"""
    torch.manual_seed(0)
    layer = torch.nn.TransformerEncoderLayer(4, 2, 8, 0.0, batch_first=True).eval()
    x = torch.randn(1, 3, 4)
    with torch.no_grad():
        got = layer(x, src_mask=torch.full((3, 3), -0.5))
        want = layer(x)
    assert torch.allclose(got, want, atol=1e-4), got


def masked_softmax_of_a_hidden_row() -> None:
    """190486, _masked_softmax: a row that is masked entirely gives NaN, not 0"""
    mask = torch.tensor([[False, False], [True, True]])
    got = aten._masked_softmax(torch.ones(2, 2), mask, 1, 2)
    assert got.tolist() == [[0.5, 0.5], [0.0, 0.0]], got


def packing_takes_a_length_past_the_end() -> None:
    """146744, _pack_padded_sequence: too large a length gives batch sizes that exceed the data"""
    x = torch.arange(6.0).reshape(3, 2, 1)
    try:
        got = aten._pack_padded_sequence(x, torch.tensor([5, 2]), False)
    except (RuntimeError, ValueError, IndexError):
        return
    assert got[1].sum().item() == len(got[0]), got


def quantised_leaky_relu_depends_on_position() -> None:
    """51718, leaky_relu: on quantised input the vector loop and the scalar loop round apart"""
    x = torch.quantize_per_tensor(torch.full((65,), -1.0), 1.0, 101, torch.quint8)
    got = F.leaky_relu(x, 0.5).int_repr()
    assert len(set(got.tolist())) == 1, got


def softshrink_leaves_its_own_lambda() -> None:
    """186358, softshrink: a bfloat16 input that compares equal to lambd is not shrunk to 0"""
    x = torch.tensor([0.3, -0.3], dtype=torch.bfloat16)
    got = F.softshrink(x, 0.3)
    assert got.tolist() == [0.0, 0.0], got


def csr_product_has_unsorted_columns() -> None:
    """95491, mm: the product of two CSR matrices has unsorted column indices"""
    right = torch.tensor([[0.0, 0.0, 2.0], [0.0, 3.0, 0.0], [4.0, 0.0, 0.0], [1.0, 1.0, 1.0]])
    got = torch.mm(torch.ones(2, 4).to_sparse_csr(), right.to_sparse_csr()).col_indices()
    assert got.tolist() == [0, 1, 2, 0, 1, 2], got


def linear_refuses_a_vector_weight_with_bias() -> None:
    """188891, linear: a 1-d weight with a 0-d bias is refused when the input is 2-d"""
    x = torch.tensor([[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]])
    try:
        got = F.linear(x, torch.tensor([2.0, 1.0]), torch.tensor(0.5)).tolist()
    except RuntimeError as error:
        got = error
    assert got == [4.5, 10.5, 16.5], got


def log_softmax_keeps_its_sum_in_half() -> None:
    """140222, _log_softmax: the float16 sum of a long last dimension overflows, giving -inf"""
    got = F.log_softmax(torch.zeros(70_000, dtype=torch.float16), -1)[0]
    assert math.isclose(got.item(), -math.log(70_000), rel_tol=1e-2), got


def pinverse_inverts_rounding_noise() -> None:
    """83494, pinverse: a singular float32 matrix gives a result that is no pseudo-inverse"""
    x = torch.tensor([[1.0, 2.0, 3.0], [2.0, 4.0, 6.0], [1.0, 0.0, 1.0]])
    got = x @ torch.pinverse(x) @ x
    assert torch.allclose(got, x, atol=1e-3), got


def grid_sample_never_leaves_a_single_row() -> None:
    """15386, grid_sampler_2d: with one row, a point far outside gives the pixel, not the padding"""
    grid = torch.tensor([[[[0.0, 9.0]]]])
    try:
        got = F.grid_sample(torch.ones(1, 1, 1, 3), grid, padding_mode="zeros", align_corners=True)
    except (RuntimeError, ValueError):
        return
    assert got.item() == 0.0, got


def fake_quantize_hides_nan() -> None:
    """106780, fake_quantize_per_tensor_affine: NaN becomes the least value of the range"""
    try:
        got = torch.fake_quantize_per_tensor_affine(torch.tensor([math.nan]), 0.25, 3, -8, 7)
    except (RuntimeError, ValueError):
        return
    assert got.isnan().all(), got


def transposed_convolution_pads_its_output_away() -> None:
    """127734, conv_transpose2d.input: float32 gives an empty side where float64 is refused"""
    got = []
    for dtype in (torch.float32, torch.float64):
        x, weight = torch.ones(1, 2, 3, 3, dtype=dtype), torch.ones(2, 1, 2, 2, dtype=dtype)
        try:
            got.append(F.conv_transpose2d(x, weight, padding=(2, 0), groups=2).shape)
        except RuntimeError:
            got.append("refused")
    assert got[0] == got[1], got


def coalesce_drifts_over_duplicates() -> None:
    """84471, _coalesce: the float32 sum of many duplicates drifts"""
    count = 500_000
    indices = torch.zeros(1, count, dtype=torch.int64)
    x = torch.sparse_coo_tensor(indices, torch.full((count,), 0.3), (1,), check_invariants=True)
    got = x.coalesce().values()
    assert math.isclose(got.item(), 0.3 * count, rel_tol=1e-4), got


def grid_sample_rounds_its_coordinates() -> None:
    """96429, grid_sampler_2d: pixel coordinates are rounded to bfloat16 and miss the corner"""
    x = torch.ones(1, 1, 300, 300, dtype=torch.bfloat16)
    got = F.grid_sample(x, torch.ones(1, 1, 1, 2, dtype=torch.bfloat16), align_corners=True)
    assert got.item() == 1.0, got


def cosine_similarity_overflows_in_half() -> None:
    """69512, cosine_similarity: a float16 norm overflows, so parallel vectors give 0"""
    x = torch.full((1, 400), 4000.0, dtype=torch.float16)
    got = F.cosine_similarity(x, torch.ones_like(x))
    assert math.isclose(got.item(), 1.0, rel_tol=1e-2), got


def per_channel_fake_quantize_clamps_to_the_wrong_end() -> None:
    """195343, fake_quantize_per_channel_affine: a huge positive input gives the least value"""
    scale, zero = torch.tensor([0.5]), torch.zeros(1, dtype=torch.int32)
    got = torch.fake_quantize_per_channel_affine(torch.tensor([[1e25]]), scale, zero, 0, -8, 7)
    assert got.item() == 3.5, got


def kron_refuses_a_transposed_operand() -> None:
    """54135, kron: a transposed operand gives an error about a view"""
    left, right = torch.arange(6.0).reshape(2, 3), torch.arange(12.0).reshape(3, 4).t()
    try:
        got = torch.kron(left, right).tolist()
    except RuntimeError as error:
        got = error
    assert got == torch.kron(left, right.contiguous()).tolist(), got
