"""Evaluates the formulas of the check `exact` in ball arithmetic, with Arb."""
