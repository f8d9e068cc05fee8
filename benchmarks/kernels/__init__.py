"""Times the kernels against stock Static Runtime, and tries them on PyTorch's own samples."""
