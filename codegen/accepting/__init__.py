"""Turns the failures of runs into entries of a known-failures file."""
