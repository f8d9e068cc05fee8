"""What ATen's ops compute, said again in NumPy. See docs/definitions.md."""
