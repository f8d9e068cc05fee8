# What a failure of the op must have to show that very bug: these traits, and `says` in its message.
# A bug with no entry is not found. The signs are model-labelled.

# first.py
complex_sigmoid_at_minus_inf: {check: exact, values: infinite, says: 'complex\(-inf'}
trigamma_at_a_pole: {check: exact, says: no finite value.*n = 1}
i0_overflows_early: {values: extreme, says: is inf.*can hold}
norm_of_large_numbers: {probe: range, values: extreme, says: is inf.*ord = 2}
ldexp_of_a_large_exponent: {probe: range, says: inf.*can hold}
det_of_a_large_rotation: {arguments: orthogonal, says: 'is -?0\.0'}
attention_loses_nan: {probe: nan, says: '`query`'}
grid_sample_loses_nan: {probe: nan, says: '`grid`.*padding_mode = 1'}
clamp_wraps_its_bound: {probe: range, dtype: uint8, says: min = -}
lcm_of_the_least_integer: {values: extreme, says: SIGFPE}
lstm_cell_with_a_state_of_rank_three: {check: misuse, probe: rank, symptom: crash}
ctc_label_out_of_range: {check: misuse, probe: index, symptom: crash}
pooling_sums_in_bfloat16: {check: precision, dtype: bfloat16}
norm_of_many_numbers: {probe: long_sum}
triu_in_place_on_one_row: {probe: self_expanded}
lstsq_keeps_old_pivots: {arguments: singular, says: gelsy}

# later.py, found at the first try
fmod_huge_quotient: {probe: range, says: is nan}
histc_count_stalls: {check: precision, dtype: bfloat16}  # the same count, which stalls sooner there
avg_pool3d_strided_out: {check: out, probe: gaps}
silu_minus_inf: {check: exact, values: infinite, says: '\[-inf\]'}
addmm_out_is_factor: {probe: out_overlaps, says: '`mat1`'}
flash_attention_strided_last_dim: {check: layout, layout: gaps}
softmax_strided_out: {check: out, probe: gaps}
ndtr_lower_tail: {check: exact, says: 'is 0\.0'}
lu_unpack_no_pivots: {check: misuse, probe: size, symptom: crash}
group_norm_strided_weight: {check: layout, layout: gaps}

# later.py, found since the sweeps were widened for them
sign_of_nan: {check: exact, says: '\[nan\]', widened: true}
igamma_drops_nan: {check: exact, values: infinite, says: '\[nan\]', widened: true}
zeta_infinite_shift: {check: exact, values: infinite, says: 'is nan.*other = \S*\[inf\]', widened: true}
complex_zero_to_the_zero: {check: exact, says: 'expected complex\(1\.0', widened: true}
complex_add_infinity: {check: exact, values: infinite, dtype: complex64, widened: true}
logit_eps_above_half: {arguments: scalar, says: eps = 0.75, widened: true}
index_reduce_bfloat16_mean: {check: precision, dtype: bfloat16, says: mean, widened: true}
histc_equal_limits: {check: definition, says: 'min = (\S+)\s+max = \1$', widened: true}
arange_int64_fractional_end: {check: definition, dtype: int64, symptom: shape, widened: true}
bce_with_logits_minus_inf: {check: definition, says: 'is nan, expected -?inf', widened: true}
solve_triangular_negated_out: {probe: out_negated, widened: true}
pow_half_of_negative_zero: {check: definition, says: 'wrong sign.*exponent = 0.5', widened: true}
unique_dim_with_nan: {check: definition, symptom: shape, says: nan, widened: true}
matrix_exp_degree_eight: {check: definition, dtype: float64, widened: true}
searchsorted_nan_at_end: {check: definition, values: nonfinite, says: 'nan\]', widened: true}
floor_divide_bfloat16: {check: definition, says: 'float16.*floor', widened: true}  # in either 16-bit dtype
median_of_no_integers: {check: definition, says: no such integer, widened: true}
quantile_towards_infinity: {check: definition, says: 'is nan, expected -?inf', widened: true}

# latest.py, found at the first try
chebyshev_of_nan_is_a_number: {probe: nan, says: '`x`'}
uint8_comparison_wraps_scalar: {probe: range, arguments: scalar, dtype: uint8}
std_mean_of_infinity: {check: definition, says: 'result 1 .* is nan, expected -?inf'}
layer_norm_variance_overflows: {probe: range, values: extreme}
weight_norm_of_no_rows: {probe: reference, size: empty, says: 'SIGFPE.*v = torch.empty\(\[0,'}
nll_loss2d_half_mean_overflows: {check: precision, dtype: float16, says: 'is -?inf.*reduction = 1'}
transposed_convolution_trusts_kernel_size: {probe: size, symptom: crash}
fft_c2c_negative_dim: {probe: integer, says: 'INTERNAL ASSERT.*dim = \[-1\]'}
fft_c2r_length_unlike_input: {probe: size, says: INTERNAL ASSERT}

# latest.py, found since the sweeps were widened for them
isin_matches_elements_with_each_other: {check: definition, mixed: 'true', values: shifted, widened: true}
remainder_zero_has_wrong_sign: {check: definition, says: wrong sign, widened: true}
aminmax_takes_one_out_twice: {probe: out_twice, widened: true}
soft_margin_loss_writes_past_out: {probe: behind, widened: true}
embedding_bag_without_bags: {probe: size, symptom: crash, says: 'offsets = torch.empty', widened: true}
flash_attention_without_heads: {probe: empty, says: 'SIGFPE.*query = torch.empty\(\[2, 0,', widened: true}
linspace_to_infinity: {check: definition, says: 'is nan, expected -?inf', widened: true}
embedding_bag_with_falling_offsets: {probe: order_taken, widened: true}

# more_tensor_ops.py and more_layers.py, found at the first try
gcd_of_lowest_integer_is_negative: {probe: range, says: 'is -\d+, expected \d'}
trunc_div_of_int_min_by_minus_one: {values: extreme, says: 'SIGFPE.*rounding_mode = "trunc"'}
gelu_of_minus_inf: {check: exact, values: infinite, says: '\[-inf\]'}
half_index_put_accumulate_stalls: {check: precision, size: long, says: accumulate = True}  # in either 16-bit dtype

# The same, found since the checks were widened for them or for the other half of the set
sparse_times_dense_skips_the_broadcast: {check: sparse, arguments: broadcast, widened: true}
csr_product_has_unsorted_columns: {probe: sparse_csr, says: sorted and distinct, widened: true}
inplace_sub_of_own_column: {probe: self_column, widened: true}
cummax_of_empty_takes_any_dim: {probe: dim, symptom: accepts, widened: true}
addcdiv_overflows_before_dividing: {probe: range, arguments: scalar, says: 'is -?inf', widened: true}
kron_refuses_a_transposed_operand: {probe: accident, layout: transposed, widened: true}
log_softmax_keeps_its_sum_in_half: {probe: long_sum, dtype: float16, widened: true}
fake_quantize_hides_nan: {check: definition, says: expected nan, widened: true}
per_channel_fake_quantize_clamps_to_the_wrong_end: {check: definition, choice: self, widened: true}
integer_logspace_truncates_start: {check: definition, says: start = 0.5, widened: true}
to_ignores_contiguous_format: {probe: memory_format, widened: true}
take_along_dim_wraps_large_index: {probe: size_taken, says: out of bounds, widened: true}
transposed_convolution_pads_its_output_away: {probe: float32, says: too small, widened: true}

# first_derivatives.py
ldexp_gradient_of_a_negative_exponent: {probe: reverse, dtype: int64, says: '`self`.* is 0\.0,'}
ctc_gradient_assumes_a_softmax: {probe: reverse, symptom: values, says: '`log_probs`'}
sinc_curvature_at_zero: {probe: reverse_reverse, says: is nan}
logcumsumexp_tangent_underflows: {probe: forward, values: extreme, symptom: values}
cumprod_forward_over_forward: {probe: forward_forward, symptom: values, says: '0\.0[],]'}
cholesky_inverse_tangent: {probe: forward, symptom: values}
prod_hessian_in_float16: {probe: wider_second, dtype: float16}
batch_norm_statistics_on_meta: {probe: meta, symptom: shape, says: training = False}
nearest_decomposition_with_a_factor: {check: decomposition, symptom: values, says: 'scale_factors = \[1\.1'}

# later_derivatives.py, found at the first try
logaddexp_curvature_far_apart: {probe: reverse_reverse, values: extreme, says: is nan}
slogdet_forward_over_forward: {probe: forward_forward, says: 'is 0\.0,'}
householder_forward_over_forward: {probe: forward_forward, symptom: values}
solve_reverse_over_forward: {probe: reverse_forward, symptom: values, says: '`A`'}
max_pool_gradient_with_strided_indices: {check: layout, layout: channels_last}
batch_norm_forward_over_forward: {probe: forward_forward, says: training = True}
fake_batch_norm_strides: {check: fake, symptom: strides, layout: transposed}
fake_logcumsumexp_of_integers: {probe: refusal, dtype: int32}
fake_copysign_strides: {check: fake, symptom: strides, layout: transposed}
decomposed_multilabel_margin_padding: {check: decomposition, symptom: values}
decomposed_normal_of_two_dtypes: {check: decomposition, symptom: dtype, mixed: 'true'}

# later_derivatives.py, found since the checks were widened for them
det_hessian_at_equal_singular_values: {probe: hessian, arguments: identity, says: is nan, widened: true}
cholesky_solve_tangent_of_factor: {probe: forward, says: '`input2`', widened: true}
fake_mm_of_two_dtypes: {probe: refusal, mixed: 'true', widened: true}
fake_nansum_over_no_dimensions: {check: fake, symptom: shape, says: 'dim = \[\]', widened: true}
