"""`codegen.record`, which logs a model's calls as a trace."""
