"""Each format, as people save it, and the accounting of its rows."""

import pyarrow
import pytest
from pyarrow import parquet

from codegen.errors import InputError
from codegen.plan.traces.plan import SkippedRows, TracedCase, plan_traces
from codegen.read.trace_paths import trace_paths

RELU = "((T([2, 3], f16),), {})"
MUL = "((T([4], f32), 0.5), {})"
LOG = f"Operator: aten.mul.Tensor\ncnt: 2, {MUL}\nOperator: aten.relu.default\ncnt: 1, {RELU}\n"
CSV = f'op_name,model,args\naten.mul.Tensor,net,"{MUL}"\naten.relu.default,net,"{RELU}"\n'
VIEWER = f"""Datasets: someone / operator_inputs
operator name stringclasses 180
values | used in model stringclasses 155
values | args stringlengths 19 5.24k |
|---|---|---|
aten.mul.Tensor | net | {MUL} |
aten.relu.default | net | {RELU} |
Previous 1 2 Next
"""
BINDINGS = {
    "mul.Tensor": "self = rand([4], dtype=float32); other = 0.5",
    "relu": "self = rand([2, 3], dtype=float16)",
}
FORMS = {
    "log": LOG,
    "log with comments": f"# one step\n\n{LOG}\n\n",
    "csv": CSV,
    "title and blank rows": "Calls, March,\n,,\n" + CSV.replace("\n", "\n,,\n") + "Total,2,\n",
    "header in capitals": CSV.replace("op_name,model,args", "Operator Name,MODEL,Args"),
    "semicolons": f"op;args\naten.mul.Tensor;{MUL}\naten.relu.default;{RELU}\n",
    "tabs": f"args\tcount\top\n{MUL}\t2\taten.mul.Tensor\n{RELU}\t1\taten.relu.default\n",
    "bare names": f'op,args\nmul.Tensor,"{MUL}"\nrelu,"{RELU}"\n',
    "no header": CSV.partition("\n")[2],
    "viewer": VIEWER,
    "no-break spaces": VIEWER.replace(" ", "\N{NO-BREAK SPACE}"),
    "two pages of a viewer": VIEWER * 2,
    "markdown": f"| op | args |\n|:--|--|\n| aten.mul.Tensor | `{MUL}` |\n| relu | `{RELU}` |\n",
}


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
@pytest.mark.parametrize("windows", [False, True])
def test_every_form_reads_alike(plan, text, windows):
    traces = plan("\ufeff" + text.replace("\n", "\r\n") if windows else text)
    assert {op: "; ".join(case.bindings) for op, [case] in traces.cases.items()} == BINDINGS
    assert [(case.rows, case.source[:13]) for [case] in traces.cases.values()] == [
        (1, "net (net.txt:")
    ] * 2
    assert not traces.skipped


def test_a_table_names_the_model_and_the_line(plan):
    [case] = plan(VIEWER, "paste.txt").cases["relu"]
    assert case == TracedCase((BINDINGS["relu"],), "net (paste.txt:7)", 1)


def test_parquet(plan):
    table = pyarrow.table(
        {"count": [2, 1], "op_name": ["aten.mul.Tensor", "aten.relu.default"], "args": [MUL, RELU]}
    )
    parquet.write_table(table, sink := pyarrow.BufferOutputStream())
    [case] = plan(sink.getvalue().to_pybytes(), "net.parquet").cases["relu"]
    assert case == TracedCase((BINDINGS["relu"],), "net (net.parquet:2)", 1)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.txt", "", "a.txt holds no op calls"),
        ("a.csv", "op,args\n", "a.csv holds no op calls"),
        ("a.txt", f"cnt: 1, {RELU}", "a.txt:1: a `cnt:` line comes before"),
        ("a.txt", LOG + "cnt: many\n", "a.txt:5: malformed row"),
        ("a.txt", LOG.encode("utf-16"), "a.txt:1: not UTF-8 text"),
        ("a.csv", CSV + "aten.abs.default,net,\n", "a.csv:4: malformed row: it has no arguments"),
        ("a.csv", CSV + f',net,"{RELU}"\n', "a.csv:4: malformed row: it has no operator"),
        ("a.csv", CSV + f"aten.abs.default,net,{RELU}\n", "a.csv:4: .* put them in quotes"),
        ("a.csv", CSV + f'abs,net,x\nabs,net,"{RELU}"\n', "a.csv:4: malformed row"),
        ("a.csv", CSV + "abs,net,T([2] f16)\n", "a.csv:4: malformed row"),
        ("a.txt", f"aten.gone.default | m | {RELU}", "a.txt:1: no row .* gone is not an ATen"),
        ("a.parquet", CSV, "a.parquet: not a readable Parquet file"),
    ],
)
def test_a_bad_file_is_an_error(plan, name, text, message):
    with pytest.raises(InputError, match=f"^{message}"):
        plan(text, name)


def test_a_folder_gives_its_traces_and_counts_a_repeated_call_once(aten, tmp_path):
    (tmp_path / "more").mkdir()
    (tmp_path / "LICENSE").write_text("Not a trace.")
    (tmp_path / "a.trace").write_text(LOG)
    (tmp_path / "more/b.csv").write_text(CSV + 'aten.mul.Tensor,b,"((T([4], f32), 1), {})"\n')
    traces = plan_traces([tmp_path, tmp_path / "a.trace"], aten, full_size=False)
    assert [(case.source[0], case.rows) for case in traces.cases["mul.Tensor"]] == [
        ("a", 1),
        ("b", 1),
    ]


def test_links_are_followed_and_each_folder_is_read_once(tmp_path):
    for name in ("top/z/a.txt", "far/b.txt", "farther/c.txt", "top/.git/d.txt"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).touch()
    links = {"top/again": "top/z", "top/self": "top", "top/far": "far", "far/on": "farther"}
    for name, target in {**links, "farther/back": "top", "farther/round": "far"}.items():
        (tmp_path / name).symlink_to(tmp_path / target)
    found = [str(path.relative_to(tmp_path)) for path in trace_paths([tmp_path / "top"])]
    assert found == ["top/far/b.txt", "top/far/on/c.txt", "top/z/a.txt"]


@pytest.mark.parametrize(("name", "target"), [("more", "gone"), ("b.txt", "b.txt")])
def test_a_broken_link_is_an_error(tmp_path, name, target):
    (tmp_path / "a.txt").touch()
    (tmp_path / name).symlink_to(target)
    with pytest.raises(InputError, match=f"{name} is a broken link to {target}"):
        trace_paths([tmp_path])


def test_a_folder_with_no_trace_is_an_error(aten, tmp_path):
    with pytest.raises(InputError, match="holds no trace file"):
        plan_traces([tmp_path], aten, full_size=False)


def test_numbers_of_different_types_are_different_calls(plan):
    rows = "".join(f"aten.mul.Tensor | ((T([4], i64), {n}), {{}})\n" for n in (1, 1.0, True))
    assert len(plan(rows).cases["mul.Tensor"]) == 3


def test_calls_that_shrink_alike_run_once(plan):
    rows = "".join(f"aten.relu.default | ((T([{n}], f32),), {{}})\n" for n in (64001, 128001))
    assert plan(rows).cases["relu"] == (
        TracedCase(("self = rand([65], dtype=float32)",), "net (net.txt:1)", 2),
    )


def test_a_skipped_row_keeps_its_line(plan):
    traces = plan(LOG + f"Operator: torchvision.nms.default\ncnt: 1, {RELU}\n")
    reason = "torchvision.nms is not an ATen overload of this release"
    reason += ", and no --import or --schemas has it"
    assert traces.skipped == (SkippedRows("net (net.txt:6)", reason, 1),)
