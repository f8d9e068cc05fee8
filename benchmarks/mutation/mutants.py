"""Draws mutants from the catalog, and packs them into runs."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import yaml

SITES = {"both": ("CPU", "static_runtime")}


@dataclass(frozen=True)
class Mutant:
    site: str
    overload: str
    fault: str
    argument: str = ""

    @property
    def name(self) -> str:
        """Of the op, whichever form this is. Static Runtime has one registration for a name."""
        return self.overload.partition(".")[0].removesuffix("_")

    def __str__(self) -> str:
        return f"{self.site} {self.overload} {self.fault} {self.argument}".strip()


def draw_mutants(each: int, sample: int) -> Iterator[Mutant]:
    """`each` ops for every fault at every site. Another `sample` draws other ops."""
    catalog = yaml.safe_load(Path(__file__).with_name("catalog.yaml").read_text())
    chance = random.Random(sample)
    for sites, pools in catalog["faults"].items():
        for site in SITES.get(sites, [sites]):
            for pool, faults in pools.items():
                ops = catalog["pools"][pool]
                for fault in faults:
                    for op in chance.sample(ops, min(each, len(ops))):
                        overload, _, argument = op.partition("/")
                        yield Mutant(site, overload, fault, argument)
    for site in SITES["both"]:
        for fault, overload in catalog["fatal"].items():
            yield Mutant(site, overload, fault)


def pack(mutants: Iterable[Mutant]) -> list[list[Mutant]]:
    """Runs in which no op has two mutants. A view that copies breaks the ops built on it too."""
    runs: dict[bool, list[dict[str, Mutant]]] = {False: [], True: []}
    for mutant in mutants:
        alike = runs[mutant.fault == "view_copied"]
        run = next((run for run in alike if mutant.name not in run), None)
        if run is None:
            alike.append(run := {})
        run[mutant.name] = mutant
    return [list(run.values()) for alike in runs.values() for run in alike]
