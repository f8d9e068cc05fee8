"""Decides what Static Runtime runs for each op, and renders the kernels that are ours."""

from codegen.kernels.plan import KernelPlan, plan_kernels
from codegen.kernels.render import render_kernels

__all__ = ["KernelPlan", "plan_kernels", "render_kernels"]
