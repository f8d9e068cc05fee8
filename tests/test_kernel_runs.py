"""What the kernels keep between runs must never show in a result.

`make sanitize` runs this file on an instrumented build, which it names in SR_KERNELS_BUILD.
"""

import os
import random
from pathlib import Path

import pytest
import torch
from torch.multiprocessing.reductions import StorageWeakRef

from benchmarks.kernels import probe
from benchmarks.kernels.probe import OpGraphs, eager, graph, module

RUNS = 4  # enough to build a plan and to reuse it
# One op for each way of running: an iterator, a wrapper, a plain structured op, an out= form.
UNARY = {"sin": (), "mul.Scalar": (2.5,), "cumprod": (0, None), "angle": ()}
X = ["%x : Tensor"]


@pytest.fixture(scope="module", autouse=True)
def _loaded(request):
    if not (folder := os.environ.get("SR_KERNELS_BUILD")):
        folder = request.getfixturevalue("build_dir")
        probe.build(folder)
    probe.load_probe(Path(folder))
    probe.load_kernels(Path(folder))
    probe.poison_new_memory()
    yield
    probe.poison_new_memory(False)


@pytest.fixture(autouse=True)
def _seeded():
    torch.manual_seed(0)


def intermediate(name):
    built = module(OpGraphs(name).as_intermediate())
    assert built.kernels()[0][1:] == ("out", probe.OURS)
    return built


def assert_like_eager(results, name, arguments):
    expected = eager(name, arguments)
    torch.testing.assert_close(results[::2], expected, equal_nan=True)
    assert [tuple(strides) for strides in results[1::2]] == [t.stride() for t in expected]


def check(name, *makers):
    """Runs each maker's arguments several times, drawn afresh, all on one runtime."""
    built = intermediate(name)
    for make in makers:
        for _ in range(RUNS):
            arguments = make()
            assert_like_eager(built.run(arguments), name, arguments)


VARIANTS = [
    lambda: torch.rand(3, 4),
    lambda: torch.rand(3, 4, dtype=torch.float64),
    lambda: torch.randint(9, (3, 4)),
    lambda: torch.rand(4, 3).t(),
    lambda: torch.rand(3, 9)[:, 1::2],
    lambda: torch.rand(4).expand(3, 4),
    lambda: torch.rand(3, 4, dtype=torch.complex64),
    lambda: torch.rand(3, 4, dtype=torch.complex64).conj(),
    lambda: torch._neg_view(torch.rand(3, 4)),
    lambda: torch.rand(30, 40),
    lambda: torch.rand(5, 2),
    lambda: torch.rand(0, 4),
    lambda: torch.rand(()),
    lambda: torch.rand(2, 3, 4, 5).contiguous(memory_format=torch.channels_last),
    lambda: torch.rand(3, 4, requires_grad=True),
]


@pytest.mark.parametrize("name", UNARY)
def test_dtype_layout_and_size_change_between_runs(name):
    check(name, *(lambda make=make: (make(), *UNARY[name]) for make in VARIANTS))


@pytest.mark.parametrize("name", UNARY)
def test_every_run_differs_from_the_last(name):
    built = intermediate(name)
    for make in VARIANTS * 3:
        arguments = (make(), *UNARY[name])
        assert_like_eager(built.run(arguments), name, arguments)


@pytest.mark.parametrize("name", [*UNARY, "logical_not", "_logcumsumexp"])
def test_sizes_change_on_every_run_in_each_layout(name):
    built, rest = intermediate(name), UNARY.get(name, (0,) * name.startswith("_"))
    chance = random.Random(0)
    # Long enough for a node to rest from looking at its signature, and to start again.
    for rank in (1, 2, 3, 4, 5, 4, 2):
        order = chance.sample(range(rank), rank)
        for run in range(40):
            if run < 30:
                sizes = [chance.choice([1, 2, 3, 5]) for _ in range(rank)]
            arguments = (torch.rand(sizes).permute(order), *rest)
            results, (expected,) = built.run(arguments), eager(name, arguments)
            torch.testing.assert_close(results[0], expected)
            assert results[1] == list(expected.stride()) or 1 in sizes


def test_amounts_change_on_every_run():
    built, x = intermediate("nonzero_static"), torch.tensor([0.0, 2, 3, 0, 4])
    for size in (3, 4, 2, 1, 0, 5, 1, 9):
        assert_like_eager(built.run((x, size, -1)), "nonzero_static", (x, size, -1))
    built, x = intermediate("hardtanh"), torch.arange(-4, 5)
    for limit in (2, 3, 1, 2.5, 3.5, 4):
        assert_like_eager(built.run((x, -1, limit)), "hardtanh", (x, -1, limit))


def test_a_result_stops_being_a_scalar():
    built = intermediate("linalg_matmul")
    for shape in [(3,), (4,), (2, 4), (5,), (3, 5), (6,)] * 2:
        arguments = torch.rand(shape), torch.rand(shape[-1])
        assert_like_eager(built.run(arguments), "linalg_matmul", arguments)


def test_other_arguments_change_between_runs():
    numbers = (2, 2.0, 3.0, True, 1j, 2j)
    check("add.Scalar", *(lambda n=n: (torch.randint(9, (4,)), n, 1) for n in numbers))
    check("eq.Scalar", *(lambda n=n: (torch.randint(4, (40,)), n) for n in numbers))
    check("amax", *(lambda d=d: (torch.rand(3, 3), d, False) for d in ((0,), (1,), ())))
    check("gelu", *(lambda how=how: (torch.randn(9) * 3, how) for how in ("none", "tanh")))


def test_the_default_dtype_changes_between_runs():
    built = intermediate("sin")
    try:
        for dtype in [torch.float32] * RUNS + [torch.float64] * RUNS:
            torch.set_default_dtype(dtype)
            assert built.run((torch.arange(3),))[0].dtype == dtype
    finally:
        torch.set_default_dtype(torch.float32)


def test_promoted_operands_are_copied_on_every_run():
    check(
        "add.Tensor",
        lambda: (torch.rand(5), torch.randint(99, (5,)), 1),
        lambda: (torch.rand(5), torch.rand((), dtype=torch.float64), 1),
        lambda: (torch.rand(5000), torch.randint(99, (5000,)), 1),
    )


def test_operands_that_are_views_of_an_input():
    check("glu", lambda: (torch.rand(3, 8), 1), lambda: (torch.rand(4, 9)[:, 1:], 0))


def test_a_kernel_that_removes_an_operand_from_its_iterator():
    check("mul.Scalar", lambda: (torch.rand(5, dtype=torch.bfloat16), 3.0))


def test_a_meta_function_that_reads_elements():
    check("baddbmm", lambda: (torch.rand(2, 3, 3), torch.rand(2, 3, 4), torch.rand(2, 4, 3), 1, 1))


REDUCTIONS = [
    *((name, ()) for name in ("all", "any")),
    *((name, (dim, True)) for name in ("all.dim", "any.dim", "min.dim") for dim in (0, 1, -1)),
    *(("argmax", (dim, False)) for dim in (None, 0, -2)),
    *(
        (name, (dims, False))
        for name in ("all.dims", "amax", "amin")
        for dims in ((), (2, 1), (0, 2))
    ),
]
REARRANGEMENTS = [
    ("triu", (1,)),
    ("reflection_pad1d", ((2, -1),)),
    ("replication_pad2d", ((1, 0, 2, 3),)),
    ("_upsample_nearest_exact1d", ((7,), None)),
]


@pytest.mark.parametrize(("name", "rest"), REDUCTIONS + REARRANGEMENTS)
def test_a_shortcut_gives_the_same_bits_as_eager(name, rest):
    built = intermediate(name)
    pools = [
        [1, 2, 3.0],
        [0, 0, 0, 0, 1.0],
        [-0.0, 0.0, -1],
        [-0.0, 0.0, 1],
        [1, -torch.inf, torch.nan],
    ]
    if (name, rest) in REDUCTIONS:
        pools += [[-1, 0, 1]]
    if name.startswith(("all", "any")):
        pools += [[True] * 9 + [False], [False] * 9 + [True]]
    for pool in pools:
        for _ in range(2 * RUNS):
            arguments = (torch.tensor(pool)[torch.randint(len(pool), (2, 3, 4))], *rest)
            results = built.run(arguments)
            assert_like_eager(results, name, arguments)
            assert torch.equal(results[0].signbit(), eager(name, arguments)[0].signbit())


def test_an_impl_that_changes_the_strides_of_its_result():
    channels_last = torch.rand(2, 4, 4, 3).permute(0, 3, 1, 2)
    check("replication_pad2d", lambda: (torch.rand_like(channels_last), (1, 2, 2, 0)))


def test_results_in_column_order_change_their_size():
    sizes = [(3, 2), (4, 3), (5, 5), (4, 1), (1, 1), (2, 6)]
    check("geqrf", *(lambda size=size: (torch.rand(size),) for size in sizes))


def test_a_result_whose_shape_depends_on_the_data(capfd):
    check("masked_select", lambda: (torch.rand(50), torch.rand(50) > 0.5))
    assert "resized" not in capfd.readouterr().err


def test_inputs_start_and_stop_being_one_tensor():
    def apart():
        return torch.rand(4), torch.rand(4)

    check("atan2", apart, lambda: (torch.rand(4),) * 2, apart)


def test_a_wrapped_number_promotes_unlike_a_tensor():
    built, x = intermediate("add.Tensor"), torch.tensor(1.0)
    tensor, wrapped = torch.tensor(2.0, dtype=torch.float64), 2.0
    for other, dtype in [(tensor, torch.float64)] * RUNS + [(wrapped, torch.float32)] * RUNS:
        torch.testing.assert_close(built.run((x, other, 1))[0], torch.tensor(3.0, dtype=dtype))


def test_rejected_inputs_leave_the_runtime_working():
    built = intermediate("fmod.Tensor")
    good = torch.arange(4), torch.tensor([1, 2, 3, 2])
    for bad in [torch.zeros(4, dtype=torch.int64), torch.ones(3, dtype=torch.int64)] * 2:
        for _ in range(RUNS):
            with pytest.raises(RuntimeError, match=r"ZeroDivision|must match"):
                built.run((good[0], bad))
        for _ in range(RUNS):
            assert_like_eager(built.run(good), "fmod.Tensor", good)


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


def test_a_result_that_is_an_input_is_copied_before_the_planner_empties_it():
    built = intermediate("conj_physical")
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


def test_a_sparse_graph_output_is_right():
    built = module(OpGraphs("neg").as_output())
    for x in [torch.rand(3, 3), torch.rand(3, 3).to_sparse(), torch.rand(3, 3)] * 2:
        torch.testing.assert_close(built.run((x,)), -x)


def test_a_sparse_input_with_a_dense_result_is_right():
    dense, sparse = torch.rand(3, 3), torch.rand(3, 3).to_sparse()
    check("mm", lambda: (dense, dense), lambda: (sparse, dense), lambda: (dense, dense))


@pytest.mark.parametrize("earlier_runs", [0, RUNS])
def test_a_sparse_intermediate_is_refused_and_the_runtime_survives(earlier_runs):
    built, x = intermediate("neg"), torch.rand(3, 3)
    for _ in range(earlier_runs):
        built.run((x,))
    with pytest.raises(RuntimeError, match="aten::neg gave a tensor without a storage"):
        built.run((x.to_sparse(),))
    assert_like_eager(built.run((x,)), "neg", (x,))


@pytest.mark.filterwarnings("ignore:.*quantize")
def test_quantized_and_dense_inputs_take_turns():
    lines = ["%y : Tensor = aten::hardsigmoid(%x)", "%z : Tensor = aten::dequantize(%y)"]
    built = module(graph(X, lines, ["%z"]))
    for quantized in [True] * RUNS + [False] * RUNS + [True, False]:
        x = torch.randn(9)
        x = torch.quantize_per_tensor(x, 0.1, 64, torch.quint8) if quantized else x
        assert torch.equal(built.run((x,)), torch.nn.functional.hardsigmoid(x).dequantize())


def test_a_device_result_does_not_lend_its_allocator_to_a_cpu_kernel():
    # %a dies before %b is made, so the planner gives them one storage, which stock's tanh grows.
    lines = [
        "%a : Tensor = aten::sin(%x)",
        "%y : Tensor = aten::cos(%a)",
        "%b : Tensor = aten::tanh(%cpu)",
        "%z : Tensor = aten::neg(%b)",
    ]
    built = module(graph([*X, "%cpu : Tensor"], lines, ["%y", "%z"]))
    for size, device in [(2, "meta"), (200, "meta"), (2000, "cpu"), (20000, "meta")]:
        x, cpu = torch.ones(2, 3, device=device), torch.rand(size)
        torch.testing.assert_close(built.run((x, cpu)), (x.sin().cos(), -cpu.tanh()))


def test_autocast_is_obeyed():
    built, x = intermediate("mm"), torch.rand(3, 3)
    for enabled in [False] * RUNS + [True] * RUNS:
        with torch.autocast("cpu", enabled=enabled):
            assert_like_eager(built.run((x, x)), "mm", (x, x))


@pytest.mark.parametrize(
    ("name", "kernel"),
    [
        ("clamp_min.Tensor", ("out", probe.OURS)),
        ("clamp_min", ("out", "libtorch_cpu")),
        ("squeeze.dims", ("native", probe.OURS)),
        ("squeeze.dim", ("native", "libtorch_cpu")),
        ("where.ScalarSelf", ("native", probe.OURS)),
        ("where.self", ("out", "libtorch_cpu")),
        ("prod", ("native", probe.OURS)),
        ("add.int", ("native", "libtorch_cpu")),
        ("eq.int", ("fallback", "")),
    ],
)
def test_overloads_of_one_name_each_keep_their_own_kernel(name, kernel):
    assert module(OpGraphs(name).as_output()).kernels()[0][1:] == kernel
