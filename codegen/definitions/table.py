"""Reads data/definitions/, which has an expression for each op."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from types import CodeType
from typing import Any

import numpy as np

from codegen import installation
from codegen.definitions import arrays
from codegen.read.yamlfile import read_yaml

FAMILIES = (
    *("elementwise", "factories", "fourier", "histograms", "indexing", "linalg", "losses"),
    *("normalization", "products", "quantization", "reductions", "resampling", "sequences"),
    *("sorting", "windows"),
)
# So that overloads can share a line. `self` is the first argument, whatever its name.
IF_ABSENT = {"dim": None, "keepdim": False, "dtype": None, "bias": None}


@cache
def shared_names() -> Mapping[str, Any]:
    families = {name: import_module(f"codegen.definitions.{name}") for name in FAMILIES}
    return vars(arrays) | families | IF_ABSENT | {"np": np}


@cache
def expressions() -> Mapping[str, CodeType]:
    """By an overload's name, as in `sum.dim_IntList`."""
    return {
        name.strip(): compile(f"({node.text()})", str(node.at), "eval")
        for path in sorted((installation.DATA / "definitions").glob("*.yaml"))
        for names, node in read_yaml(path).mapping().items()
        for name in names.split(",")
    }
