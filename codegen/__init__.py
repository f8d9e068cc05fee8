"""Generates C++ op tests and Static Runtime kernels for PyTorch."""

__version__ = "0.1.0"
