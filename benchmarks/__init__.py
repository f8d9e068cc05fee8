"""Measures the product beside its baseline."""
