"""Draws a function of 5 to 14 statements from a seed, with inputs that grow and shrink."""

import contextlib
import random
import re
from collections.abc import Sequence
from pathlib import Path

import torch
import yaml
from programs import TOLERANCE, Inputs, Program, Scope, copies, execute

PARAMETERS = ("x", "y", "w", "b")
KINDS: dict[str, list[str]] = yaml.safe_load(
    Path(__file__).with_name("statements.yaml").read_text()
)
WRITES = re.compile(r"_\(|\] \+?=")
REJECTIONS = (RuntimeError, IndexError, ValueError)
MOST_ELEMENTS = 20_000
LARGEST = 1e3
NUDGE = 1e-6  # a few roundings of float32


def draw_program(seed: int, changes_dtypes: bool = False) -> Program:
    rng = random.Random(seed)
    runs = _draw_runs(rng)
    if changes_dtypes:
        runs = _with_other_dtypes(rng, runs)
    body = _Body(runs)
    length = rng.randint(5, 14)
    while len(body.statements) < length:
        body.try_to_add(_draw_statement(rng, body.names, f"v{len(body.statements)}"))
    text = "\n".join(body.statements)
    made = body.names[len(PARAMETERS) :] or body.names
    needed = {made[-1], *(name for name in made if _values_in(text).count(name) == 1)}
    if "broadcast_tensors" in text:  # TorchScript drops a write that only its results would show
        needed.update(*(_values_in(line) for line in body.statements if WRITES.search(line)))
    # What is returned as it is, the planner does not manage.
    results = [
        name if rng.random() < 0.2 else f"{name} + 1.0"
        for name in made
        if name in needed or rng.random() < 0.2
    ]
    text += f"\nreturn ({', '.join(results)},)"
    program = Program(", ".join(PARAMETERS), text, runs)
    x, y, w, b = runs[0]
    with contextlib.suppress(*REJECTIONS):  # few graphs take an empty batch
        empty = (x[:0], y[:0], w, b)
        program.eager()(*copies(empty))
        runs.insert(rng.randrange(len(runs)), empty)
    return program


def _draw_runs(rng: random.Random) -> list[Inputs]:
    """The planner sizes its buffer by earlier runs, and a plan is reused from the fourth."""
    first, width = rng.choice([1, 2, 4, 5]), rng.choice([1, 2, 4, 5, 5])
    other = rng.choice([width, width, width, 1, 3, 8])
    shapes = [(first, width)] * rng.choice([1, 2, 4])
    shapes += [(rng.randint(9, 20), width), (rng.randint(1, 4), other)]
    shapes += [(rng.randint(33, 64), other)] * 2 + [(first, width)]
    generator = torch.Generator().manual_seed(rng.getrandbits(32))

    def draw(*sizes: int) -> torch.Tensor:
        if rng.random() < 0.1:
            return torch.randn(sizes[::-1], generator=generator).t()
        return torch.randn(sizes, generator=generator)

    return [(draw(n, m), draw(n, m), draw(m, m), draw(m)) for n, m in shapes]


def _with_other_dtypes(rng: random.Random, runs: list[Inputs]) -> list[Inputs]:
    """Mostly all inputs change together, as few statements take mixed or integer ones."""
    kind = rng.random()
    dtype = torch.int64 if kind < 0.15 else torch.float64
    changed = range(len(PARAMETERS)) if kind < 0.8 else [rng.randrange(len(PARAMETERS))]
    others = {rng.randrange(len(runs)), *(at for at in range(len(runs)) if rng.random() < 0.3)}
    return [
        tuple(x.to(dtype) if at in others and i in changed else x for i, x in enumerate(run))
        for at, run in enumerate(runs)
    ]


def _draw_statement(rng: random.Random, names: Sequence[str], stem: str) -> str:
    favoured = ["structured", "undeclared_aliases"]
    template = rng.choice(KINDS[rng.choice([*KINDS, *favoured])])
    words = {letter: rng.choice(names[-3:] if rng.random() < 0.5 else names) for letter in "ABC"}
    words |= {letter: stem + letter.lower() for letter in "RST"}
    words["D"] = str(rng.choice([0, 1, -1]))
    return re.sub(r"\b[ABCDRST]\b", lambda match: words[match[0]], template)


class _Body:
    """Statements that eager accepts on every run, and whose results do not hang on rounding."""

    def __init__(self, runs: Sequence[Inputs]) -> None:
        self.statements: list[str] = []
        self.names = list(PARAMETERS)
        self._runs = [(run, tuple(map(_nudged, run))) for run in runs]
        self._replay()

    def try_to_add(self, statement: str) -> None:
        touched = list(dict.fromkeys(_values_in(statement)))
        if all(self._is_sound(statement, touched, *scopes) for scopes in self._scopes):
            self.statements.append(statement)
            self.names += [name for name in touched if name not in self.names]
        elif WRITES.search(statement):
            self._replay()

    def _is_sound(self, statement: str, touched: list[str], exact: Scope, nudged: Scope) -> bool:
        try:
            execute(statement, exact)
            execute(statement, nudged)
        except REJECTIONS:
            return False
        return all(_is_stable(exact[name], nudged[name]) for name in touched)

    def _replay(self) -> None:
        self._scopes = [
            [dict(zip(PARAMETERS, copies(run), strict=True)) for run in pair] for pair in self._runs
        ]
        for scopes in self._scopes:
            for scope in scopes:
                for statement in self.statements:
                    execute(statement, scope)


def _values_in(text: str) -> list[str]:
    return re.findall(r"\b(?:[xywb]|v\d+[rs])\b", text)


def _nudged(tensor: torch.Tensor) -> torch.Tensor:
    if not tensor.is_floating_point():
        return tensor
    return tensor * (1 + NUDGE * (tensor * 1e3).sin())


def _is_stable(exact: torch.Tensor, nudged: torch.Tensor) -> bool:
    if exact.shape != nudged.shape or not 0 < exact.numel() <= MOST_ELEMENTS:
        return False
    exact, nudged = exact.double(), nudged.double()
    return torch.dist(exact, nudged, torch.inf).item() < TOLERANCE / 4 and (
        torch.linalg.vector_norm(exact, torch.inf).item() < LARGEST
    )
