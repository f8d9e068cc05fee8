"""Generates C++ op tests and Static Runtime kernels for PyTorch."""

__version__ = "0.1.0"


def __getattr__(name: str) -> object:
    """Gives `record` and `verify` on first use, so that generating never imports torch."""
    if name == "record":
        from codegen.recording.recorder import record

        return record
    if name == "verify":
        from codegen.verifying.verify import verify

        return verify
    raise AttributeError(f"module 'codegen' has no attribute '{name}'")
