"""Turns records of a model's op calls into test cases: read, bind, shrink, state."""

from codegen.traces.plan import SkippedRows, TracedCase, TracePlan, plan_traces

__all__ = ["SkippedRows", "TracePlan", "TracedCase", "plan_traces"]
