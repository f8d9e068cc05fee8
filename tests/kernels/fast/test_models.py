"""Whole models, as a user serves them."""

import pytest
import torch
from programs import Program
from torch import nn

from benchmarks.kernels import probe
from benchmarks.models import held_out, tuned

MODELS = tuned.MODELS | held_out.MODELS
pytestmark = pytest.mark.filterwarnings("ignore")


def served(model, *inputs):
    with torch.no_grad():
        return torch._C._jit_to_static_module(torch.jit.freeze(torch.jit.trace(model, inputs))._c)


@pytest.mark.parametrize("name", MODELS)
def test_a_model_gives_eagers_results_as_its_batch_changes(name):
    make, draw = MODELS[name]
    model = make().eval()
    module = served(model, *draw(2))
    for batch in (1, 1, 1, 16, 3, 16, 1):
        inputs = draw(batch)
        torch.testing.assert_close(module(*inputs), model(*inputs), rtol=1e-4, atol=1e-5)


@pytest.mark.parametrize(
    "change",
    [lambda weight: weight[5, 7].add_(1), lambda weight: weight.data.mul_(2)],
    ids=["in place", "behind the version counter"],
)
def test_a_weight_that_changes_after_it_was_packed_is_seen(change):
    weight, x = torch.randn(20, 30), torch.randn(2, 30)
    module = probe.module(probe.OpGraphs("linear").as_output(), [weight, None])
    torch.testing.assert_close(module.run((x,)), x @ weight.T)
    change(weight)
    torch.testing.assert_close(module.run((x,)), x @ weight.T)


def test_threads_share_one_module_from_its_first_run():
    layer = nn.LSTM(8, 24).requires_grad_(False)
    constants = [list(layer.parameters()), True, 1, 0.0, False, False, False]
    module = probe.module(probe.OpGraphs("lstm.input").as_output(), constants)
    threads = tuple(
        tuple((torch.randn(4, n, 8), [torch.zeros(1, n, 24)] * 2) for n in (1, 5, thread + 1) * 10)
        for thread in range(8)
    )
    for runs, results in zip(threads, module.run_on_threads(threads), strict=True):
        torch.testing.assert_close([its[0] for its in results], [layer(x)[0] for x, _ in runs])


def test_autocast_reaches_an_op_that_has_a_fast_path():
    module = probe.module(probe.OpGraphs("mm").as_output())
    with torch.autocast("cpu"):
        assert module.run((torch.ones(2, 2), torch.ones(2, 2))).dtype == torch.bfloat16


@pytest.mark.parametrize("other", ["a", "b", "x[:, 1:5]", "x[:1, :4]"])
def test_a_write_in_place_may_read_its_own_memory(other):
    body = f"a, b = x.chunk(2, 1)\nreturn (a.add_({other}), x)"
    runs = [(torch.arange(8.0 * rows).view(rows, 8),) for rows in (2, 3)]
    Program("x", body, runs).check()
