"""Times the edit, build and run loop beside torchgen.static_runtime."""
