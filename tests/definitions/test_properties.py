"""Definitions keep the laws of what they define, so libtorch is not their only witness."""

import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codegen.definitions import histograms, linalg, losses, resampling, sorting, windows
from codegen.definitions.arrays import Undefined, reduce

seeded = settings(derandomize=True, deadline=None, max_examples=40)
generators = st.integers(0, 2**32).map(np.random.default_rng)


@seeded
@given(generators)
def test_a_transposed_convolution_is_the_adjoint_of_a_convolution(random):
    stride, dilation, kernel = random.integers(1, 4, (3, 2))
    padding, groups = random.integers(0, 3, 2), random.integers(1, 3)
    x = random.normal(size=(2, 2 * groups, 9, 11))
    weight = random.normal(size=(3 * groups, 2, *kernel))
    y = windows.convolve(x, weight, None, list(stride), list(padding), list(dilation), groups)
    extra = (np.array([9, 11]) + 2 * padding - dilation * (kernel - 1) - 1) % stride
    other = random.normal(size=y.shape)
    back = windows.convolve_transposed(
        other, weight, None, list(stride), list(padding), list(extra), list(dilation), groups
    )
    assert np.vdot(y, other) == pytest.approx(np.vdot(x, back))


@seeded
@given(generators)
def test_lu_factors_multiply_to_their_matrix(random):
    x = random.normal(size=(2, *random.integers(1, 6, 2)))
    factors, pivots = linalg.lu_factor(x)
    assert np.allclose(linalg.from_lu(factors, pivots), x)
    assert abs(linalg.lu_unpack(factors, pivots)[1]).max() <= 1


@seeded
@given(generators)
def test_the_exponential_of_a_symmetric_matrix_is_that_of_its_eigenvalues(random):
    x = random.normal(size=(4, 4)) * 10.0 ** random.uniform(-3, 0.5)
    values, vectors = np.linalg.eigh(x + x.T)
    expected = vectors * np.exp(values) @ vectors.T
    assert abs(linalg.exponential(x + x.T) - expected).max() < 1e-13 * abs(expected).max()


@seeded
@given(generators)
def test_ctc_sums_over_every_path_that_spells_the_labels(random):
    logs = np.log(random.dirichlet(np.ones(3), size=5))
    labels = random.integers(1, 3, random.integers(0, 4))
    total = sum(
        np.exp(logs[range(5), path].sum())
        for path in itertools.product(range(3), repeat=5)
        if [key for key, _ in itertools.groupby(path) if key] == list(labels)
    )
    assert np.exp(-losses.ctc(logs, labels, [5], [len(labels)], 0)) == pytest.approx(total)


@seeded
@given(st.lists(st.sampled_from([0.0, 1.0, 2.0, np.inf]), min_size=1), st.booleans())
def test_sorting_is_stable_both_ways(numbers, descending):
    order = sorted(range(len(numbers)), key=numbers.__getitem__, reverse=descending)
    assert sorting.sort(np.array(numbers), descending)[1].tolist() == order


@seeded
@given(generators, st.sampled_from(["linear", "lower", "higher", "midpoint", "nearest"]))
def test_quantiles_of_finite_numbers_are_numpys(random, method):
    x, q = random.normal(size=(3, 7)), random.uniform(size=4)
    got = reduce(lambda rows: sorting.quantile(rows, q, method, False), x, 1, keepdim=True)
    assert np.allclose(got, np.quantile(x, q, 1, method=method, keepdims=True))


@seeded
@given(generators, st.booleans())
def test_sampling_an_identity_grid_is_resizing(random, aligns_corners):
    x, sizes = random.normal(size=(1, 2, 5, 6)), list(random.integers(7, 12, 2))
    grid = resampling.affine_grid(np.eye(2, 3)[None], [1, 2, *sizes], aligns_corners)
    resized = resampling.interpolate(x, sizes, None, aligns_corners, resampling.tent)
    assert np.allclose(resampling.sample_grid(x, grid, 0, 1, aligns_corners), resized)


def test_the_bins_beside_a_point_on_a_computed_edge_are_free():
    counts = histograms.histc(np.array([0.1, 1.0, 3.5]), 4, 0, 4, 1e-7)
    assert counts.tolist() == [None, None, 0, 1]


def test_a_definition_may_decline():
    with pytest.raises(Undefined):
        windows.pad(np.ones((1, 1, 4)), [2, -1], "reflect")
