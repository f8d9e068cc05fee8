"""What a formula may consist of. It is compiled as Python, so it may name nothing else."""

import ast
from collections.abc import Collection

# Methods of Arb's numbers, which take the number first.
METHODS = (
    *("exp", "expm1", "log", "log1p", "sqrt", "sin", "cos", "tan", "asin", "acos", "atan", "sinh"),
    *("cosh", "tanh", "asinh", "acosh", "atanh", "sin_pi", "sinc", "sinc_pi", "floor", "erf"),
    *("erfc", "erfinv", "erfcinv", "gamma", "digamma", "zeta", "airy_ai", "bessel_j", "bessel_y"),
    *("bessel_i", "bessel_k", "chebyshev_t", "chebyshev_u"),
    *("hermite_h", "laguerre_l", "legendre_p"),
)
OTHERS = (
    "abs",
    "arg",
    "atan2",
    "lgamma",
    "gamma_p",
    "gamma_q",
    "polygamma",
    "is_real",
    "pi",
    "unknown",
)
_NODES = (
    *(ast.Expression, ast.List, ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp),
    *(ast.Call, ast.Name, ast.Constant, ast.Load, ast.cmpop, ast.boolop, ast.USub, ast.Not),
    *(ast.Add, ast.Sub, ast.Mult, ast.Div, ast.Pow),
)


def parse_formula(text: str, arguments: Collection[str]) -> ast.Expression:
    """Raises ValueError with the cause."""
    try:
        tree = ast.parse(text, mode="eval")
    except (SyntaxError, RecursionError, MemoryError) as error:
        raise ValueError(f"it does not parse: {getattr(error, 'msg', 'nested too deep')}") from None
    for node in ast.walk(tree):
        if not isinstance(node, _NODES):
            raise ValueError(f"it cannot have a {type(node).__name__}")
        if isinstance(node, ast.Name) and node.id not in (*METHODS, *OTHERS, *arguments):
            raise ValueError(f"'{node.id}' is no argument of the op, and no function of formulas")
        if isinstance(node, ast.List) and (node is not tree.body or len(node.elts) != 2):
            raise ValueError("a list must be all of it, with the value and its scale")
    return tree
