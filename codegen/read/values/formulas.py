"""Reads the formula that an entry gives under `exact`."""

import ast
from collections.abc import Collection

from codegen.errors import InputError
from codegen.exact.syntax import parse_formula
from codegen.read.values.expression import MAX_LENGTH, source_text
from codegen.read.yamlfile import Node


def read_formula(node: Node, arguments: Collection[str]) -> str:
    text = " ".join(source_text(node).split())
    try:
        if len(text) > MAX_LENGTH:
            raise ValueError(f"it is longer than {MAX_LENGTH:,} characters")
        return ast.unparse(parse_formula(text, arguments))
    except ValueError as error:
        raise InputError(f"bad formula: {error}", node.at) from None
