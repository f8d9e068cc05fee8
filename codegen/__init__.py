"""Generates C++ op tests and Static Runtime kernels for PyTorch."""
