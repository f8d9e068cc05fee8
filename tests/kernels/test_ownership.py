"""Inputs stay the caller's, results the memory planner's, and plans one runtime's."""

import pytest
import torch
from kernel_checks import RUNS, UNARY, VARIANTS, X, assert_like_eager, intermediate
from torch.multiprocessing.reductions import StorageWeakRef

from benchmarks.kernels import probe
from benchmarks.kernels.probe import OpGraphs, eager, graph, module


@pytest.mark.parametrize("name", UNARY)
def test_no_input_outlives_its_run(name):
    built = intermediate(name)
    for make in VARIANTS:
        for _ in range(RUNS):
            tensor = make()
            storage = StorageWeakRef(tensor.untyped_storage())
            built.run((tensor, *UNARY[name]))
            del tensor
            assert storage.expired()


@pytest.mark.parametrize("name", UNARY)
def test_a_graph_output_is_not_overwritten_by_later_runs(name):
    built = module(OpGraphs(name).as_output())
    runs = [(torch.randn(6), *UNARY[name]) for _ in range(RUNS)]
    results = [(built.run(arguments),) for arguments in runs]
    torch.testing.assert_close(results, [eager(name, arguments) for arguments in runs])


def test_the_planner_does_not_empty_a_result_that_is_an_input():
    built = module(OpGraphs("conj_physical").as_intermediate())
    tensor = torch.rand(3, 8)[:, ::2]
    before = tensor.clone()
    for _ in range(RUNS):
        assert_like_eager(built.run((tensor,)), "conj_physical", (tensor,))
        assert torch.equal(tensor, before)


@pytest.mark.parametrize("name", ["sin", "hardswish"])
def test_a_fallback_starts_to_return_a_managed_result(name):
    lines = [f"%y : Tensor = aten::{name}(%x)", "%z : Tensor = aten::type_as(%y, %like)"]
    built = module(graph([*X, "%like : Tensor"], lines, ["%z"]))
    inputs = [
        torch.randn(9, dtype=dtype) for dtype in [torch.float64] * RUNS + [torch.float32] * RUNS
    ]
    results = [built.run((x, torch.ones(1))) for x in inputs]
    torch.testing.assert_close(results, [eager(name, [x])[0].float() for x in inputs])


def test_a_later_node_changes_the_result_in_place():
    lines = [
        "%y : Tensor = aten::sin(%x)",
        "%view : Tensor = aten::alias(%y)",
        "%t : Tensor = aten::t_(%y)",
        "%z : Tensor = aten::mm(%t, %view)",
    ]
    built = module(graph(X, lines, ["%z"]))
    for x in torch.rand(RUNS, 2, 3):
        torch.testing.assert_close(built.run((x,)), x.sin().t() @ x.sin())


def test_a_list_that_the_runtime_keeps_sees_every_new_result():
    lines = [
        "%a : Tensor = aten::angle(%x)",
        "%b : Tensor = aten::sin(%x)",
        "%both : Tensor[] = prim::ListConstruct(%a, %b)",
        "%z : Tensor = aten::vstack(%both)",
    ]
    built = module(graph(X, lines, ["%z"]))
    for make in VARIANTS * 2:
        x = make()
        torch.testing.assert_close(built.run((x,)), torch.vstack([x.angle(), x.sin()]))


def test_one_result_is_returned_and_the_other_is_managed():
    graphs = OpGraphs("topk")
    line, (values, indices) = graphs.node("y")
    lines = [line, f"%z : Tensor = aten::neg({indices})"]
    built = module(graph(graphs.inputs, lines, [values, "%z"]))
    inputs = torch.rand(RUNS, 9)
    results = [built.run((x, 3, 0, True, True)) for x in inputs]
    torch.testing.assert_close(results, [(x.topk(3)[0], -x.topk(3)[1]) for x in inputs])


def test_outputs_that_the_planner_manages():
    lines = [
        "%a : Tensor = aten::angle(%x)",
        "%b : Tensor = aten::sin(%x)",
        "%both : (Tensor, Tensor) = prim::TupleConstruct(%a, %b)",
    ]
    built = module(graph(X, lines, ["%both"]), manage_outputs=True)
    for size in [3] * RUNS + [300] * RUNS:
        x = torch.randn(size)
        torch.testing.assert_close(built.run((x,)), (x.angle(), x.sin()))
        built.release_outputs()


@pytest.mark.skipif(probe.REPLACES_ALL, reason="it wants eager's very bits")
def test_many_threads_share_one_module():
    lines = [
        "%a : Tensor = aten::sin(%x)",
        "%b : Tensor = aten::atan2(%a, %x)",
        "%c : Tensor = aten::hardswish(%b)",
        "%d : Tensor = aten::tril(%c, %k)",
        "%z : Tensor = aten::maximum(%d, %a)",
    ]
    built = module(graph([*X, "%k : int"], lines, ["%z"]), constants=[0])
    dtypes = (torch.float32, torch.float64)
    threads = tuple(
        tuple(
            (torch.randn(2 + thread, 3 + run // 50, dtype=dtypes[thread % 2]),)
            for run in range(300)
        )
        for thread in range(8)
    )
    for runs, results in zip(threads, built.run_on_threads(threads), strict=True):
        for (x,), result in zip(runs, results, strict=True):
            a = x.sin()
            assert torch.equal(result, torch.nn.functional.hardswish(a.atan2(x)).tril().maximum(a))
