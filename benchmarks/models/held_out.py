"""Small models that are kept out of tuning: nobody profiles them."""

import torch
from torch import Tensor, nn
from torch.nn import functional


class FactorisationMachine(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.vectors, self.weights = nn.Embedding(4000, 10), nn.Embedding(4000, 1)
        self.deep = nn.Sequential(
            *(nn.Linear(140, 80), nn.BatchNorm1d(80), nn.LeakyReLU(0.1)),
            *(nn.Linear(80, 40), nn.ELU(), nn.Linear(40, 1)),
        )

    def forward(self, ids: Tensor) -> Tensor:
        vectors = self.vectors(ids)
        pairs = 0.5 * (vectors.sum(1) ** 2 - (vectors**2).sum(1)).sum(1, keepdim=True)
        return torch.sigmoid(self.weights(ids).sum(1) + pairs + self.deep(vectors.flatten(1)))


class Experts(nn.Module):
    """Two tasks that each weigh four experts."""

    def __init__(self) -> None:
        super().__init__()
        self.experts = nn.ModuleList(
            nn.Sequential(nn.Linear(48, 40), nn.Softplus(), nn.Linear(40, 24)) for _ in range(4)
        )
        self.gates = nn.ModuleList(nn.Linear(48, 4) for _ in range(2))
        self.heads = nn.ModuleList(nn.Linear(24, 1) for _ in range(2))

    def forward(self, x: Tensor) -> Tensor:
        opinions = torch.stack([expert(x) for expert in self.experts], 1)
        mixes = [(gate(x).softmax(1).unsqueeze(2) * opinions).sum(1) for gate in self.gates]
        scores = [
            head(functional.normalize(its)) for head, its in zip(self.heads, mixes, strict=True)
        ]
        return torch.cat(scores, 1)


class Forecaster(nn.Module):
    """Two layers of GRU, and then three steps of an LSTM cell."""

    def __init__(self) -> None:
        super().__init__()
        self.past, self.future = nn.GRU(6, 40, 2, batch_first=True), nn.LSTMCell(1, 40)
        self.head = nn.Linear(40, 1)

    def forward(self, series: Tensor) -> Tensor:
        hidden = self.past(series)[0][:, -1]
        cell, steps = torch.zeros_like(hidden), [series[:, -1, :1]]
        for _ in range(3):
            hidden, cell = self.future(steps[-1], (hidden, cell))
            steps.append(self.head(hidden))
        return torch.cat(steps[1:], 1)


class CachedAttention(nn.Module):
    """Four new tokens attend to a masked cache, with rotary positions."""

    def __init__(self) -> None:
        super().__init__()
        self.norm, self.qkv, self.mix = nn.LayerNorm(96), nn.Linear(96, 288), nn.Linear(96, 96)
        self.mlp = nn.Sequential(
            nn.LayerNorm(96), nn.Linear(96, 192), nn.GELU("tanh"), nn.Linear(192, 96)
        )
        self.register_buffer("angles", torch.rand(4, 32))
        self.register_buffer("mask", torch.ones(4, 24, dtype=torch.bool).tril(20))

    def turned(self, x: Tensor) -> Tensor:
        swapped = torch.cat([-x[..., 16:], x[..., :16]], -1)
        return x * self.angles.cos() + swapped * self.angles.sin()

    def forward(self, x: Tensor, cache: Tensor) -> Tensor:
        query, key, value = self.qkv(self.norm(x)).reshape(-1, 4, 3, 3, 32).permute(2, 0, 3, 1, 4)
        keys, values = torch.cat([cache[0], self.turned(key)], 2), torch.cat([cache[1], value], 2)
        seen = functional.scaled_dot_product_attention(self.turned(query), keys, values, self.mask)
        x = x + self.mix(seen.transpose(1, 2).flatten(2))
        return x + self.mlp(x)


class KeywordSpotter(nn.Module):
    """Convolutions in time, one of them depthwise and dilated."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(nn.Conv1d(13, 24, 5, stride=2), nn.BatchNorm1d(24), nn.ReLU())
        self.block = nn.Sequential(
            nn.Conv1d(24, 24, 3, padding=2, dilation=2, groups=24),
            nn.Hardswish(),
            nn.Conv1d(24, 24, 1),
        )
        self.head = nn.Linear(24, 12)

    def forward(self, frames: Tensor) -> Tensor:
        x = self.stem(frames)
        return self.head(torch.relu(x + self.block(x)).amax(2)).log_softmax(1)


class Residual(nn.Module):
    """A residual block with squeeze and excitation, on a small image."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(nn.Conv2d(3, 12, 3, 2, 1), nn.BatchNorm2d(12), nn.ReLU6())
        self.body = nn.Sequential(nn.Conv2d(12, 12, 3, 1, 1), nn.GroupNorm(3, 12), nn.SiLU())
        self.gate = nn.Sequential(nn.Conv2d(12, 4, 1), nn.ReLU(), nn.Conv2d(4, 12, 1), nn.Sigmoid())
        self.head = nn.Sequential(nn.AvgPool2d(4), nn.Flatten(), nn.Linear(108, 5))

    def forward(self, image: Tensor) -> Tensor:
        x = self.stem(image)
        y = self.body(x)
        return self.head(x + y * self.gate(y.mean((2, 3), keepdim=True)))


MODELS = {
    "factorisation": (FactorisationMachine, lambda b: (torch.randint(4000, (b, 14)),)),
    "experts": (Experts, lambda b: (torch.randn(b, 48),)),
    "forecaster": (Forecaster, lambda b: (torch.randn(b, 10, 6),)),
    "cached_attention": (
        CachedAttention,
        lambda b: (torch.randn(b, 4, 96), torch.randn(2, b, 3, 20, 32)),
    ),
    "keyword_spotter": (KeywordSpotter, lambda b: (torch.randn(b, 13, 49),)),
    "residual": (Residual, lambda b: (torch.randn(b, 3, 24, 24),)),
}
