"""record.py LAYERS [TRACE]: ten training steps of a transformer, recorded if a path is given."""

import sys
from contextlib import nullcontext

import torch

import codegen

layer = torch.nn.TransformerEncoderLayer(64, 4, 128, batch_first=True)
model = torch.nn.TransformerEncoder(layer, int(sys.argv[1]))
optimiser = torch.optim.AdamW(model.parameters())
with codegen.record(sys.argv[2]) if sys.argv[2:] else nullcontext():
    for tokens in range(20, 30):
        model(torch.randn(4, tokens, 64)).sum().backward()
        optimiser.step()
