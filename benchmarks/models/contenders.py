"""The ways to serve a model on one thread. Each gives a call with no arguments."""

import io
import tempfile
from collections.abc import Callable, Sequence
from functools import partial

import torch
from torch import Tensor, nn

Serve = Callable[[nn.Module, Sequence[Tensor]], Callable[[], object]]


def static_runtime(model: nn.Module, inputs: Sequence[Tensor]) -> Callable[[], object]:
    """With whichever kernels are loaded now."""
    with torch.no_grad():
        frozen = torch.jit.freeze(torch.jit.trace(model, tuple(inputs), check_trace=False))
    return partial(torch._C._jit_to_static_module(frozen._c), *inputs)


def onnx_runtime(model: nn.Module, inputs: Sequence[Tensor]) -> Callable[[], object]:
    import onnxruntime

    exported = io.BytesIO()
    names = [f"input{at}" for at in range(len(inputs))]
    torch.onnx.export(model, tuple(inputs), exported, input_names=names, dynamo=False)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(exported.getvalue(), options)
    feed = {name: x.numpy() for name, x in zip(names, inputs, strict=True)}
    return partial(session.run, [session.get_outputs()[0].name], feed)


def aot_inductor(model: nn.Module, inputs: Sequence[Tensor]) -> Callable[[], object]:
    with torch.no_grad(), tempfile.TemporaryDirectory() as folder:
        package = torch._inductor.aoti_compile_and_package(
            torch.export.export(model, tuple(inputs)),
            package_path=f"{folder}/model.pt2",
            # Its fastest settings here. Freezing alone sends each small product to oneDNN.
            inductor_configs={"freezing": True, "max_autotune": True},
        )
        # Its Python wrapper would spend longer on the arguments than the model takes.
        return partial(torch._inductor.aoti_load_package(package).loader.run, list(inputs))
