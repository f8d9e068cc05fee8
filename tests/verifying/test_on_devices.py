"""`verify` on a device: the simulated one, and a GPU where there is one."""

import sys

import pytest
import torch

START = """
import codegen, os, sys, torch
DEVICE, library = sys.argv[1:]
if library:
    torch.ops.load_library(library)
    torch._register_device_module(DEVICE, type(torch)(DEVICE))
x = torch.randn(4, 24)

def say(*arguments, **keywords):
    try:
        print("passes", codegen.verify(*arguments, dtypes=["float32"], **keywords).cases > 50)
    except (AssertionError, TypeError) as error:
        print(type(error).__name__, str(error).splitlines()[0])
"""


@pytest.fixture(params=["sim", "cuda"])
def said(request, run, plugin, tmp_path):
    if request.param == "cuda" and not torch.cuda.is_available():
        pytest.skip("needs a GPU")
    library = plugin("examples/simulated_device/device.cpp") if request.param == "sim" else ""

    def run_script(text):
        (tmp_path / "script.py").write_text(START + text)
        return run(
            sys.executable, "script.py", request.param, library, cwd=tmp_path, status=0
        ).stdout

    return run_script


def test_the_op_runs_on_the_device_of_its_example(said):
    right, wrong = said("""
def on_device(t, lengths):
    assert t.device.type == DEVICE and lengths.is_cpu
    return t + 1
say(on_device, (x.to(DEVICE), torch.tensor([1, 2])), reference=lambda t, _: t + 1)
say(lambda t: t + (not t.is_cpu), (x,), reference=lambda t: t + 0, device=DEVICE)
""").splitlines()
    assert right == "passes True"
    assert "fails [eager]" in wrong


def test_a_module_moves_and_a_reference_may_need_the_device(said):
    assert (
        said("""
layer = torch.nn.Linear(24, 8)
say(layer, (x,), reference=lambda t: t @ layer.weight.to(DEVICE, t.dtype).T + layer.bias.to(DEVICE),
    device=DEVICE)
""")
        == "passes True\n"
    )


def test_ops_of_the_script_and_of_modules_on_no_search_path_are_there(said, tmp_path):
    (tmp_path / "far").mkdir()
    (tmp_path / "far/away.py").write_text("""
import torch
library = torch.library.Library("away", "DEF")
library.define("half(Tensor x) -> Tensor")
library.impl("half", lambda x: x / 2, "CompositeExplicitAutograd")
""")
    assert (
        said("""
sys.path.append("far")
import away
sys.path.pop()

@torch.library.custom_op("here::quarter", mutates_args=())
def quarter(x: torch.Tensor) -> torch.Tensor:
    return torch.ops.away.half(x) / 2

say(lambda t: torch.ops.here.quarter(t), (x.to(DEVICE),), reference=lambda t: t / 4)
""")
        == "passes True\n"
    )


def test_a_crash_spares_the_caller_and_what_cannot_be_pickled_is_named(said):
    crash, unpicklable = said("""
say(lambda t: t * 2 if t.numel() else os.abort(), (x,), device=DEVICE)
import threading
lock = threading.Lock()
say(lambda t: lock and t, (x,), device=DEVICE)
""").splitlines()
    assert "SIGABRT" in crash
    assert unpicklable.startswith("TypeError") and "_thread.lock" in unpicklable


def test_gradients_are_judged_after_the_caller_has_used_autograd(said):
    right, wrong = said("""
torch.ones((), requires_grad=True).backward()
class Scaled(torch.autograd.Function):
    forward = staticmethod(lambda ctx, t, slope: setattr(ctx, "slope", slope) or 2 * t)
    backward = staticmethod(lambda ctx, grad: (ctx.slope * grad, None))
for slope in (2, 3):
    say(lambda t: Scaled.apply(t, slope), (x,))
""").splitlines()
    assert right == "passes True" and "finite differences" in wrong
