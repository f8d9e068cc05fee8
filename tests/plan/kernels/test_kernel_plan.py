"""Which op gets which kernel, and the C++ that says so."""

import pytest
import yaml

from codegen.installation import DATA, packaged_native_functions
from codegen.plan.kernels.all_kernels import plan_all_kernels
from codegen.plan.kernels.calls import StructuredCalls
from codegen.plan.kernels.plan import plan_kernels
from codegen.plan.kernels.tables import read_tables
from codegen.read.native import read_aten
from codegen.render.kernels import render_kernels


@pytest.fixture(scope="module")
def aten():
    return read_aten(packaged_native_functions())


@pytest.fixture(scope="module")
def plans(aten):
    return plan_kernels(aten)


@pytest.fixture(scope="module")
def all_plans(aten, plans):
    """Those of libsr_all_kernels.so."""
    others = plan_all_kernels(aten, plans).plans
    return {name: plan if plan.calls else others.get(name, plan) for name, plan in plans.items()}


@pytest.mark.parametrize(
    ("name", "promise", "reason"),
    [
        ("sin", "out", "structured"),
        ("add.Scalar", "out", "add.Tensor"),
        ("hardswish", "out", "out= form of its own"),
        ("t", "native", "view"),
        ("fft_fft", "native", "composed of other ops"),
        ("mul.Tensor", "stock", "hand-written"),
        ("stack", "out", "hand-written"),
        ("conj_physical", "fallback", "may return an argument"),
        ("roll", "fallback", "auto-generated"),
        ("bernoulli", "fallback", "random"),
        ("cudnn_convolution", "fallback", "CPU"),
    ],
)
def test_each_kind_of_op_is_explained(plans, name, promise, reason):
    assert plans[name].promise == promise
    assert reason in plans[name].reason


def test_hand_written_kernels_stay_and_generated_ones_are_replaced(plans):
    tables = read_tables()
    assert {name for name, plan in plans.items() if plan.hand_written} == tables.hand_written
    assert not any(plans[name].calls for name in tables.hand_written)
    assert all(plans[name].calls for name in tables.replaced)


def test_the_second_library_leaves_only_torchscripts_own_ops_to_stock(all_plans):
    stock = {name for name, plan in all_plans.items() if plan.promise == "stock"}
    assert stock == {"detach", "dim", "index_put", "item", "numel"}


def test_every_op_that_is_given_a_fast_path_exists(aten, plans):
    served = {path.op for path in plan_all_kernels(aten, plans).fast_paths}
    table = yaml.safe_load((DATA / "kernels/fast_paths.yaml").read_text())
    lists = [entry.get("ops") or entry["each_its_own_loop"] for entry in table["elementwise"]]
    lists += [*table["managed"].values(), *table["unmanaged"].values()]
    assert {op for its in lists for op in ([its] if isinstance(its, str) else its)} <= served


def test_every_entry_of_the_tables_is_used(plans, all_plans):
    tables = read_tables()
    for name, reason in (*tables.direct.items(), *tables.no_kernel.items()):
        assert plans[name].reason == reason
    for name, computes in tables.computes.items():
        assert plans[name].computes == computes
    for name in tables.pointwise:
        assert plans[name].calls.shape == "broadcast"
    for name in tables.wrappers:
        assert isinstance(all_plans[name].calls, StructuredCalls), name


def test_a_wrapper_returns_what_its_target_returns_and_wraps_one_number_at_most(aten, all_plans):
    for name, wrapper in read_tables().wrappers.items():
        own, target = aten.ops[name].schema, aten.ops[wrapper.target].schema
        assert [r.type for r in own.returns] == [r.type for r in target.returns], name
        assert sum("op.wrap" in argument for argument in all_plans[name].calls.meta) <= 1, name


def test_a_wrapper_passes_its_arguments_as_the_table_says(plans):
    assert plans["rsub.Scalar"].calls.meta == (
        "op.wrap(in, 1)",
        "in.tensor(0)",
        "in.get<Scalar>(2)",
    )
    assert plans["square"].calls.impl == ("in.tensor(0)", "2", "op.output(0)")


def test_only_the_kinds_in_use_get_a_file(plans):
    assert render_kernels([plans["roll"], plans["relu"]]) == {}
    files = render_kernels([plans["t"]])
    assert list(files) == ["kernels/native.cpp", "kernels/aliases.cpp"]
    assert ".unary_view = at::native::t}" in files["kernels/native.cpp"]
    assert '"unsafe_split.Tensor",' in files["kernels/aliases.cpp"]


def test_an_op_with_undeclared_aliases_exists_and_has_no_kernel(aten, plans):
    names = read_tables().undeclared_aliases
    assert names <= aten.functions.keys()
    assert {plans[name].promise for name in names & plans.keys()} == {"fallback"}


def test_the_text_does_not_depend_on_the_order_of_the_plans(plans):
    assert render_kernels(plans.values()) == render_kernels(reversed(list(plans.values())))
