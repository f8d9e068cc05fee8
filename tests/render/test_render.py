import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codegen.plan.data import plan_data
from codegen.plan.gtest_names import name_tests
from codegen.plan.suite import make_plan
from codegen.read.selection import select
from codegen.read.sources import Sources
from codegen.render.explain import explain
from codegen.render.suite import render
from codegen.render.templating import cpp_comment, cpp_json, cpp_string, json_text

SCALE = "- func: myops::scale(Tensor self, float factor) -> Tensor"


def ops_in(files, prefix="tests/"):
    texts = [text for path, text in files.items() if path.startswith(prefix)]
    return sorted(name for text in texts for name in re.findall(r'"name": "(.*)"', text))


def test_the_exact_text_of_one_op(planned):
    overrides = "ops: {myops::scale: {args: {factor: 2}, exempt: {huge: too slow}}}"
    text = render(planned(schemas=SCALE, overrides=overrides))["tests/ops_0.cpp"]
    assert text[text.index("// myops") : text.index("\n}  // namespace")] == (
        """\
// myops::scale(Tensor self, float factor) -> Tensor
const optest::PlanPart k_myops_scale(R"json({"ops": [{
    "name": "myops::scale",
    "answers_to": "myops::scale myops::scale.default",
    "test": "myops.scale",
    "family": "myops",
    "origin": "custom",
    "schemas": ["myops::scale(Tensor self, float factor) -> Tensor"],
    "exempt": {"huge": {"reason": "too slow"}},
    "cases": [
        {"bindings": [
            "S = size([3, 4], [3, 5, 23])",
            "self = rand(S)",
            "factor = 2"
        ]}
    ]
}]})json");
TEST(myops, scale) { optest::expect_op_passes(); }
"""
    )


def test_the_files_state_the_whole_plan(planned):
    plan = planned()
    texts = "".join(render(plan).values())
    parts = [json.loads(part) for part in re.findall(r'R"json\((.*?)\)json"', texts, re.S)]
    ops = sorted((op for part in parts for op in part.get("ops", ())), key=lambda op: op["name"])
    (shared,) = (part for part in parts if "ops" not in part)
    assert {"ops": ops, **shared} == json.loads(json_text(plan_data(plan)))


def test_every_op_is_tested_once_and_hand_written_ones_apart(planned):
    plan = planned()
    files = render(plan)
    assert ops_in(files) == sorted(plan.catalog.aten.ops)
    assert all(op.values.cases or op.values.options.skip for op in plan.ops.values())
    hand_written = ops_in(files, "tests/hand_written")
    assert hand_written == [name for name, op in plan.ops.items() if op.kernel.hand_written]
    assert "cat" in hand_written
    assert "add.Tensor" not in hand_written
    others = {path: text for path, text in files.items() if path.startswith("tests/ops")}
    without = render(planned(hand_written=False))
    assert ops_in(without) == ops_in(others)
    assert others.items() <= without.items()


def test_an_override_changes_the_ops_file_and_the_shared_one(planned):
    before = render(planned())
    after = render(planned(overrides="ops: {atan2: {args: {other: positive(self.shape)}}}"))
    assert before.keys() == after.keys()
    assert sum(before[path] != after[path] for path in before) == 2


def test_selecting_only_what_is_left_out_is_an_error(error):
    assert "--no-hand-written leaves none" in error("cat", hand_written=False)


def test_raw_values_get_a_source_of_their_own_with_the_users_line(planned):
    assert "tests/raw_values.cpp" not in render(planned("flip"))
    files = render(planned("flip", overrides='ops:\n flip:\n  args:\n   dims: {cpp: "{0}"}'))
    raw = files["tests/raw_values.cpp"]
    assert '#line 4 "overrides.yaml"\n       return as<c10::ArrayRef<int64_t>>({0}' in raw
    key = re.search(r'\{"(\w+)", \+\[\]', raw)[1]
    assert any(f"dims = cpp('{key}')" in text for text in files.values())
    assert re.search(r"OPTEST_RAW_SOURCES\n.*tests/raw_values.cpp", files["sources.cmake"])


def test_no_absolute_path_is_generated(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = Path("failures.yaml").absolute()
    path.write_text("known_failures: [{op: abs, reason: why}]")
    files = render(make_plan(Sources(ops=("abs",), known_failures=(path,))))
    assert '"failures.yaml:1"' in files["tests/hand_written_0.cpp"]
    assert not any(str(path.parent) in text for text in files.values())


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text('"\\?/\n\r\0a7é😀 ', max_size=8))
def test_text_stays_text(text):
    literal = cpp_string(text)
    assert re.fullmatch(r'"([ !#-\[\]-~]|\\[nt"\\?]|\\[0-7]{3})*"', literal)
    assert "??" not in literal
    unescaped = re.sub(r"\\(.)", lambda m: "?" if m[1] == "?" else m[0], literal[1:-1])
    assert unescaped.encode().decode("unicode_escape").encode("latin-1") == text.encode()
    assert re.fullmatch(r"([ -~]*[^\\ ])?", cpp_comment(text))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.sampled_from([")json", '"', "\\", "\n", "\0", "é", "\u202e", "😀"])).map("".join)
)
def test_text_stays_in_its_raw_string(text):
    spelt = cpp_json([text])
    assert ')json"' not in spelt and re.fullmatch("[ -~]*", spelt) and json.loads(spelt) == [text]


def test_test_names_are_distinct_and_no_macros():
    names = name_tests(["a.b", "a_b", "aten_a::b", "m::errno", "m::DISABLED_x", "linux::NAN"])
    assert sorted(map(str, names.values())) == [
        "aten.a_b",
        "aten.a_b_2",
        "aten_a.b_2_2",
        "m.op_DISABLED_x",
        "m.op_errno",
        "op_linux.op_NAN",
    ]


@pytest.mark.parametrize(
    ("patterns", "selected"),
    [
        (["sum"], ["sum", "sum.dim"]),
        (["sum.default"], ["sum"]),
        (["aten::sum.dim", "m::f"], ["m::f", "sum.dim"]),
        (["su*"], ["sub.Tensor", "sum", "sum.dim"]),
        (["aten.sub_"], ["sub.Tensor"]),
        (["*.Tensor"], ["sub.Tensor"]),
    ],
)
def test_selection(patterns, selected):
    names = ["sum", "sum.dim", "sub.Tensor", "m::f"]
    assert (
        select(patterns, {name: name for name in names} | {"sub_.Tensor": "sub.Tensor"}) == selected
    )


def test_explain_names_the_source_of_each_value(planned, built_in):
    plan = planned(
        "gather",
        overrides="ops:\n gather:\n  args:\n   index: indices(S, 2)\n  trivial: because",
        known_failures="known_failures: [{op: gather, check: out, reason: why}]",
    )
    text = re.sub(" +", " ", explain(plan, "gather"))
    for part in (
        "schema gather.out(",
        "class a group with an out= form, structured",
        f"kernel our out= kernel: {plan.ops['gather'].kernel.reason}",
        "trivial because # overrides.yaml:5",
        "known failure why (check out) # known_failures.yaml:1",
        "index = indices(S, 2) # overrides.yaml:4",
        "self = rand(S) # codegen/data/roles.yaml:",
    ):
        assert part in text
    assert explain(plan, "gather.out") == explain(plan, "gather")
