"""python serve.py LIBRARY: serves a model on Static Runtime, and saves it for serve.cpp."""

import sys

import torch
from torch import nn

torch.ops.load_library(sys.argv[1])  # before the model is traced or loaded

model = nn.Sequential(nn.Linear(64, 128), nn.LayerNorm(128), nn.GELU(), nn.Linear(128, 10)).eval()
x = torch.ones(1, 64)
with torch.no_grad():
    frozen = torch.jit.freeze(torch.jit.trace(model, (x,)))
module = torch._C._jit_to_static_module(frozen._c)

torch.testing.assert_close(module(x), model(x))
print(f"{module(x).sum():.4f}")
frozen.save("model.pt")
