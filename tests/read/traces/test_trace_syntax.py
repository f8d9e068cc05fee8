import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codegen.errors import InputError, Location
from codegen.read.traces.calls import Call, Constant, Tensor
from codegen.read.traces.syntax import MAX_ROW_LENGTH, parse_row

AT = Location("net.txt", 7)


def parse(text, operator="aten.add.Tensor"):
    return parse_row(operator, text, "net", AT)


def test_every_kind_of_value():
    row = parse(
        "((T([2, 3], f16, stride=(1, 2)), [None, T([], b8)], -inf, (1-2j), 'tanh', True),"
        " {'dtype': torch.bool, 'layout': torch.strided, 'device': torch.device('cuda', 0)})"
    )
    assert row.calls == (
        Call(
            "add.Tensor",
            (
                Tensor((2, 3), "float16", (1, 2)),
                (None, Tensor((), "bool")),
                -math.inf,
                1 - 2j,
                "tanh",
                True,
            ),
            (
                ("dtype", Constant("bool")),
                ("layout", Constant("strided")),
                ("device", Constant("DEVICE")),
            ),
        ),
    )


@pytest.mark.parametrize(
    "operator", ["aten.relu.default", "aten::relu", "torch.ops.aten.relu.default", "relu"]
)
def test_spellings_of_an_operator(operator):
    assert parse("((), {})", operator).calls[0].op == "relu"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("((T([2], f16),), {}", "'(' was never closed"),
        ("((T([2], f16)), {})", "a comma after a lone argument"),
        ("((T([2, -3], f16),), {})", "none negative"),
        ("((T([2.5], f16),), {})", "whole numbers"),
        ("((T([2]),), {})", "expected a tensor as"),
        ("((T([2], strided),), {})", "a dtype such as f16"),
        ("((T([2], f16, stride=(1, 1)),), {})", "1 sizes but 2 strides"),
        ("((T([1073741824, 1073741824], f16),), {})", "larger than the limit"),
        (f"((T({[1] * 65}, f16),), {{}})", "limit of 64 dimensions"),
        ("((), {'dim': 1, 'dim': 2})", "given once"),
        ("((open('made', 'w'),), {})", "column 3 of the arguments is not a value"),
        ("((-'a',), {})", "not a number"),
        ("((1,\0), {})", "null bytes"),
        pytest.param("((" + "[" * 20 + "]" * 20 + ",), {})", "limit of 16 levels", id="deep"),
        pytest.param("((" + "[" * 9999 + "]" * 9999 + ",), {})", "limit of 16 levels", id="deeper"),
        pytest.param("((" + "-" * 99999 + "1,), {})", "limit of 16 levels", id="signs"),
        pytest.param("((" + "1," * MAX_ROW_LENGTH + "), {})", "longer than the limit", id="long"),
    ],
)
def test_a_malformed_row_names_its_line_and_cause(text, cause):
    with pytest.raises(InputError, match=r"^net\.txt:7: ") as error:
        parse(text)
    assert cause in str(error.value)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("(([T([2], f16), T([...", "the viewer cut the cell short"),
        ("(([T([2], f16), T([...(TRUNCATED)", "the viewer cut the cell short"),
        ("((T([2], torch.qint8),), {})", "'qint8' is no dtype"),
        ("((Opaque('nested tensor'),), {})", "cannot describe its nested tensor"),
    ],
)
def test_a_row_that_cannot_be_tested_has_a_reason(text, reason):
    assert reason in parse(text).skip


PIECES = ["(", ")", "[", "]", "{", "}", ",", "T(", "f16", "stride=", "2", "-", "'a'", ":", "*", "."]


@settings(derandomize=True, max_examples=300, database=None, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=12).map("".join))
def test_any_text_gives_a_row_or_an_input_error(text):
    try:
        row = parse(f"(({text},), {{}})")
    except InputError as error:
        assert str(error).startswith("net.txt:7: ")
    else:
        assert row.calls or row.skip


@pytest.mark.parametrize(
    ("cell", "count"),
    [
        *(
            (cell, 1200)
            for cell in ("1200", "1,200", "1.200", "1 200", "1200.0", "1200,0", "1.2E+03")
        ),
        *((cell, 1) for cell in ("", "n/a", "nan", "inf", "0")),
    ],
)
def test_a_count_is_read_as_a_spreadsheet_writes_it(cell, count):
    assert (
        parse_row("aten.relu", "((T([2], f32),), {})", "m", Location("f", 1), cell).count == count
    )
