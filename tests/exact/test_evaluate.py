import cmath
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codegen.exact.evaluate import NO_FINITE_VALUE, UNKNOWN, Formula
from codegen.exact.syntax import parse_formula

INF, NAN = math.inf, math.nan


def at(text, *point):
    return Formula(text, {}, list("xy"[: len(point)])).at(point)


@settings(derandomize=True, deadline=None)
@given(st.floats(-700, 700), st.sampled_from(["exp", "expm1", "sin", "tanh", "erfc", "asinh"]))
def test_it_agrees_with_the_c_library(x, name):
    assert at(f"{name}(x)", x)[0] == pytest.approx(getattr(math, name)(x), rel=1e-14, abs=1e-307)


@pytest.mark.parametrize(
    ("text", "point", "value"),
    [
        ("bessel_j(x, 0)", [2.404825557695773], pytest.approx(-6.10876526e-17, rel=1e-8, abs=0)),
        ("log(1 + exp(x))", [-700.0], math.exp(-700)),  # all but 1,000 bits cancel
        ("lgamma(x)", [-2.5], pytest.approx(math.lgamma(-2.5), rel=1e-13)),
        ("x / (1 + exp(-x))", [-INF], 0),
        ("zeta(x, y)", [3.5, INF], 0),
        ("9 ** 9 ** 9 * x", [1.0], INF),
    ],
)
def test_hard_points(text, point, value):
    assert at(text, *point)[0] == value


@pytest.mark.parametrize("zero", [0.0, -0.0])
def test_a_zero_picks_the_side_of_a_cut(zero):
    assert complex(*at("log(x)", complex(-2, zero))[:2]) == cmath.log(complex(-2, zero))


@pytest.mark.parametrize(
    ("text", "point", "answer"),
    [
        ("polygamma(1, x)", [-4.0], NO_FINITE_VALUE),
        ("sqrt(x)", [-1.0], NO_FINITE_VALUE),
        ("x + y", [NAN, 1.0], NO_FINITE_VALUE),
        ("sqrt(x * x + y * y)", [NAN, INF], UNKNOWN),
        ("sin(x)", [INF], UNKNOWN),
        ("x / y", [INF, INF], UNKNOWN),
        ("x if x > 0 else unknown()", [-1.0], UNKNOWN),
    ],
)
def test_points_with_no_value(text, point, answer):
    assert at(text, *point) is answer


@pytest.mark.parametrize(
    "text", ["x.real", "open(x)", "[x][0]", "lambda: x", "exp(y)", "[x, 1, 2]", "x +", "exp(x=x)"]
)
def test_a_formula_is_only_arithmetic(text):
    with pytest.raises(ValueError):
        parse_formula(text, ["x"])
