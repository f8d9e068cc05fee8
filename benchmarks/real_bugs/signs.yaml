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
