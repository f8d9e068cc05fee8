"""Times one graph with stock kernels and with ours, interleaved."""

import math
from collections.abc import Sequence
from typing import Any

from benchmarks.kernels import probe

WARM_UP_ROUNDS = 3
SLICE_SECONDS = 4e-4  # short, so that some slices pass without an interruption


class Contest:
    """Make it before our kernels are loaded, and call `enter_ours` after."""

    def __init__(self, graph: str, constants: Sequence[Any], runs: Sequence[Any], ops: int) -> None:
        self._graph, self._constants, self._runs = graph, constants, tuple(runs)
        self._calls = ops * len(runs)
        self._modules = [probe.module(graph, constants)]
        self.stock_seconds = self.our_seconds = math.inf  # for each op, the least seen

    def stock_runs(self) -> bool:
        """Some stock kernels reject valid inputs."""
        try:
            self._modules[0].seconds(self._runs, 2)
        except RuntimeError:
            return False
        return True

    def enter_ours(self) -> None:
        self._modules.append(probe.module(self._graph, self._constants))

    def kernels(self) -> list[tuple[str, str, str]]:
        return list(self._modules[1].kernels())

    def measure(self, seconds: float) -> None:
        """Spends about that long, and keeps the minima of earlier calls."""
        # Where a runtime's memory happens to lie can change its speed by a tenth.
        for module in self._modules:
            module.renew_runtime()
            module.seconds(self._runs, WARM_UP_ROUNDS)
        once = self._modules[0].seconds(self._runs, 1)
        rounds = math.ceil(SLICE_SECONDS / once)
        for _ in range(math.ceil(seconds / (2 * rounds * once))):
            stock, ours = (module.seconds(self._runs, rounds) for module in self._modules)
            self.stock_seconds = min(self.stock_seconds, stock / rounds / self._calls)
            self.our_seconds = min(self.our_seconds, ours / rounds / self._calls)

    @property
    def ratio(self) -> float:
        return self.stock_seconds / self.our_seconds
