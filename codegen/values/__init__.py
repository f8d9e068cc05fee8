"""Test values: the YAML language, the defaults, and the cases that they give each op."""
