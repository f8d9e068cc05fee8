"""`codegen report`: results files in, a summary and an HTML page out."""

from codegen.report.cli import command

__all__ = ["command"]
