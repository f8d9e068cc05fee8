"""Small models that the fast paths were profiled on."""

import torch
from torch import Tensor, nn
from torch.nn import functional


class CrossRanker(nn.Module):
    """Embeddings, bags and dense features, through cross layers and a tower."""

    def __init__(self) -> None:
        super().__init__()
        self.fields = nn.Embedding(5000, 8)
        self.history = nn.EmbeddingBag(2000, 16, mode="mean")
        self.crosses = nn.ModuleList(nn.Linear(76, 76) for _ in range(3))
        self.tower = nn.Sequential(nn.Linear(76, 64), nn.ReLU(), nn.Linear(64, 32), nn.ReLU())
        self.head = nn.Linear(108, 1)

    def forward(self, dense: Tensor, ids: Tensor, history: Tensor) -> Tensor:
        scaled = torch.log1p(dense.abs()).clamp(max=4) / 2
        first = x = torch.cat([scaled, self.fields(ids).flatten(1), self.history(history)], 1)
        for cross in self.crosses:
            x = first * cross(x) + x
        return self.head(torch.cat([x, self.tower(first)], 1)).sigmoid()


class Tagger(nn.Module):
    """Twelve tokens through an LSTM."""

    def __init__(self) -> None:
        super().__init__()
        self.words, self.lstm = nn.Embedding(3000, 32), nn.LSTM(32, 64, batch_first=True)
        self.head = nn.Linear(64, 9)

    def forward(self, tokens: Tensor) -> Tensor:
        return self.head(self.lstm(self.words(tokens))[0]).softmax(-1)


class DecoderStep(nn.Module):
    """One token of a decoder with a cache of keys and values, RMS norms and a gated MLP."""

    def __init__(self) -> None:
        super().__init__()
        self.qkv, self.mix = nn.Linear(64, 192, bias=False), nn.Linear(64, 64, bias=False)
        self.up, self.down = nn.Linear(64, 256, bias=False), nn.Linear(128, 64, bias=False)
        self.gains = nn.Parameter(torch.rand(2, 64))

    def norm(self, x: Tensor, which: int) -> Tensor:
        return x * torch.rsqrt(x.pow(2).mean(-1, keepdim=True) + 1e-6) * self.gains[which]

    def forward(self, x: Tensor, keys: Tensor, values: Tensor) -> Tensor:
        heads = self.qkv(self.norm(x, 0)).view(-1, 1, 12, 16).transpose(1, 2)
        query, key, value = heads.chunk(3, 1)
        keys, values = torch.cat([keys, key], 2), torch.cat([values, value], 2)
        weights = (query @ keys.transpose(-1, -2) / 4).softmax(-1)
        x = x + self.mix((weights @ values).transpose(1, 2).reshape(-1, 1, 64))
        gate, hidden = self.up(self.norm(x, 1)).chunk(2, -1)
        return x + self.down(functional.silu(gate) * hidden)


def digits() -> nn.Module:
    return nn.Sequential(
        *(nn.Conv2d(1, 8, 3, padding=1), nn.BatchNorm2d(8), nn.ReLU(), nn.MaxPool2d(2)),
        *(nn.Conv2d(8, 16, 3, padding=1), nn.BatchNorm2d(16), nn.ReLU(), nn.AdaptiveAvgPool2d(1)),
        *(nn.Flatten(), nn.Linear(16, 10)),
    )


# A name: the model, and its inputs for a batch size.
MODELS = {
    "cross_ranker": (
        CrossRanker,
        lambda b: (torch.randn(b, 12), torch.randint(5000, (b, 6)), torch.randint(2000, (b, 20))),
    ),
    "lstm_tagger": (Tagger, lambda b: (torch.randint(3000, (b, 12)),)),
    "decoder_step": (
        DecoderStep,
        lambda b: (torch.randn(b, 1, 64), torch.randn(b, 4, 31, 16), torch.randn(b, 4, 31, 16)),
    ),
    "digits": (digits, lambda b: (torch.randn(b, 1, 16, 16),)),
}
