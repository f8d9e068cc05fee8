"""Prints each ATen overload for which stock Static Runtime does not use its fallback."""

from pathlib import Path

import click
import torch

from benchmarks.kernels import probe


def has_stock_kernel(name: str) -> bool:
    graphs = probe.OpGraphs(name)
    # Without an input the node is folded, and without a result no graph has a use for it.
    if not graphs.inputs or not graphs.types:
        return False
    text = graphs.as_output()
    # A node is matched by its types alone, so it may be another overload, or none.
    (node,) = torch.parse_ir(text).nodes()
    if node.schema() != str(graphs.schema):
        return False
    return all(kind != "fallback" for _, kind, _ in probe.module(text).kernels())


@click.command(help=__doc__)
@click.option("--build-dir", type=Path, default="build", help="Where libsr_probe.so is.")
def main(build_dir: Path) -> None:
    probe.load_probe(build_dir)
    for qualified in sorted(torch._C._dispatch_get_all_op_names()):
        namespace, _, name = qualified.partition("::")
        if namespace == "aten" and has_stock_kernel(name):
            print(name)


if __name__ == "__main__":
    main()
