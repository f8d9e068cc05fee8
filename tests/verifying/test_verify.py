import ctypes
import textwrap

import pytest
import torch
from ops import RIGHT, WRONG, X, doubled, into

import codegen
from codegen.verifying.example import Example
from codegen.verifying.sizes import Sizes


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_op_passes(name):
    op, args, reference = RIGHT[name]
    assert codegen.verify(op, args, reference=reference).cases > 30


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_op_fails(name):
    op, args, reference, message = WRONG[name]
    with pytest.raises(AssertionError) as raised:
        codegen.verify(op, args, reference=reference)
    assert message in str(raised.value)


def test_the_message_has_code_for_the_failing_input():
    op, args, reference, _ = WRONG["row_stride"]
    with pytest.raises(AssertionError) as raised:
        codegen.verify(op, args, reference=reference)
    code = str(raised.value).split("\n\n")[0].partition("in full:\n")[2]
    exec(textwrap.dedent(code), scope := {"torch": torch})
    (x,) = scope["args"]()
    assert x.numel() <= 8 and not torch.equal(op(x), reference(x))


def test_it_says_what_was_refused_and_left_out():
    def picky(out, x):
        assert x.dtype != torch.float16, "no half"
        into(out, x)

    coverage = codegen.verify(picky, (torch.empty(4, 32), X))
    assert coverage.dtypes == ("float32", "bfloat16")
    assert {
        "sizes: AssertionError: the width must be a multiple of 16",
        "dtypes: float16: AssertionError: no half",
    } <= {why.partition("\n")[0] for why in coverage.refused}
    assert "left out: the formula: there is no reference" in str(coverage)
    with pytest.raises(AssertionError, match="no half"):
        codegen.verify(picky, (torch.empty(4, 32), X), dtypes=["float32", torch.float16])


def test_the_caller_is_left_as_it_was():
    x, threads, state = X.clone(), torch.get_num_threads(), torch.get_rng_state()
    (torch.ones(1 << 20) * 2).sum()  # starts OpenMP's threads
    with pytest.raises(AssertionError, match="on the example itself: killed by SIGSEGV"):
        codegen.verify(lambda x: ctypes.string_at(0), (x,))
    codegen.verify(lambda x: x.mul_(2) is None or None, (x,), checks=["eager"])
    assert torch.equal(x, X) and torch.equal(state, torch.get_rng_state())
    assert torch.get_num_threads() == threads


@pytest.mark.parametrize(
    ("arguments", "keywords", "message"),
    [
        ((doubled, X), {}, "must be a tuple"),
        ((doubled, (2,)), {}, "no tensor"),
        ((doubled, (X.to_sparse(),)), {}, "'x' is no dense tensor"),
        ((doubled, (X,)), {"checks": ["layuot"]}, "no check 'layuot'"),
        ((doubled, (X,)), {"dtypes": ["flot"]}, "one or more dtypes"),
        ((doubled, (X,)), {"device": "cuda:99"}, "is absent"),
        ((doubled, (X,)), {"reference": lambda: 0}, "the reference raises on the example"),
    ],
)
def test_bad_usage_is_no_assertion_error(arguments, keywords, message):
    with pytest.raises((TypeError, ValueError), match=message):
        codegen.verify(*arguments, **keywords)


def test_sizes_keep_equality_and_ratios_between_tensors():
    shapes = (4, 128), (4, 64), (64,), (1, 3)
    sizes = Sizes.of(Example(doubled, [*map(torch.empty, shapes), 64, 3, 256], {}))
    assert [sizes.spelling(size) for size in (1, 3, 4, 64, 128)] == [
        "1",
        "3",
        "SIZE_4",
        "SIZE_64",
        "2 * SIZE_64",
    ]
    assert (sizes.tied, sizes.counts) == ({"arg4": 64}, {"arg6": "arg1"})
