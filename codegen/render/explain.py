"""Describes what the plan holds for an op, and where each part of it came from."""

from collections.abc import Iterator, Mapping

from codegen.errors import Location
from codegen.plan.gtest_names import name_tests
from codegen.plan.suite import OpPlan, Plan
from codegen.plan.values.backends import dispatch_keys
from codegen.plan.values.cases import Binding
from codegen.read.known_failures import Scope
from codegen.read.ops import Origin, owners_of_names
from codegen.read.selection import select

_CLASSES = {
    Origin.GROUP: "a group with an out= form",
    Origin.VIEW_GROUP: "a view group",
    Origin.FUNCTION: "a function in no group",
    Origin.CUSTOM: "a custom op",
}
_KERNELS = {
    "out": "our out= kernel",
    "native": "our native kernel",
    "stock": "Static Runtime's hand-written kernel",
    "fallback": "Static Runtime's fallback",
}
_TRACED_CASES_SHOWN = 10


def explain(plan: Plan, name: str) -> str:
    """Every op that the name or glob selects. An out= or in-place form leads to its op."""
    names = select([name], owners_of_names(planned.op for planned in plan.ops.values()))
    tests = name_tests(plan.catalog.ops)
    return "\n\n".join("\n".join(_lines(plan.ops[op], str(tests[op]), plan)) for op in names)


def _lines(op: OpPlan, test: str, plan: Plan) -> Iterator[str]:
    yield op.op.name
    for label, text in (*_facts(op, test, plan), *_options(op), *_exceptions(op)):
        yield f"  {label:<13} {text}"
    for number, case in enumerate(op.values.cases, start=1):
        yield f"  case {number}" + " (from the defaults alone)" * op.values.guessed
        bound = {binding.name for binding in case}
        rows = [_row(binding) for binding in case] + [
            (f"{argument.name} = {argument.default}", "the schema's default")
            for argument in op.op.schema.schema_order_arguments()
            if argument.name not in bound
        ]
        width = min(60, max((len(text) for text, _ in rows), default=0))
        yield from (f"    {text:<{width}}  # {source}" for text, source in rows)
    for traced in op.traced[:_TRACED_CASES_SHOWN]:
        yield f"  traced in {traced.source}\n    {traced.bindings}"
    if len(op.traced) > _TRACED_CASES_SHOWN:
        yield f"  and {len(op.traced) - _TRACED_CASES_SHOWN} more traced cases"


def _facts(plan_of_op: OpPlan, test: str, plan: Plan) -> Iterator[tuple[str, str]]:
    op, aten = plan_of_op.op, plan.catalog.aten
    forms = [name for name in (op.name, op.out, op.in_place) if name]
    for schema in op.declared or [str(aten.functions[name].func) for name in forms]:
        yield "schema", schema
    structured = ", structured" if op.group and op.group.structured else ""
    yield "class", _CLASSES[op.origin] + structured
    yield "family", plan_of_op.family
    if tags := sorted(op.tags - {"pt2_compliant_tag"}):
        yield "tags", ", ".join(tags)
    if keys := dispatch_keys(op, aten):
        yield "dispatch", ", ".join(keys)
    if kernel := plan_of_op.kernel:
        yield "kernel", f"{_KERNELS[kernel.promise]}: {kernel.reason}"
        if other := plan_of_op.kernel_of_all:
            yield "with all", f"{_KERNELS[other.promise]}: {other.reason}"
    else:
        yield "kernel", f"{_KERNELS['fallback']}, unless a library registers one"
    yield "test", test


def _options(op: OpPlan) -> Iterator[tuple[str, str]]:
    options = op.values.options
    shown: Mapping[str, object] = {
        "skip": options.skip,
        "needs": options.needs,
        "dtype": options.dtype,
        "dtypes": ", ".join(options.dtypes),
        "broadcasts": options.broadcasts and "true",
        "random": options.random and "true",
        "compare": options.compare and options.compare.text,
        "across_devices": options.across_devices and options.across_devices.text,
        "differentiable": options.differentiable and options.differentiable.text,
        "directions": options.directions and options.directions.text,
        "distribution": options.distribution and options.distribution.text,
        "trivial": options.trivial,
        "exempt": "; ".join(f"{name}: {each}" for name, each in options.exempt.items()),
        "on_cpu": ", ".join(options.on_cpu),
        "reference": options.reference and options.reference.strip().replace("\n", "\n" + " " * 16),
    }
    for key, text in shown.items():
        if text:
            yield key, f"{text}{_source(options.written.get(key))}"


def _exceptions(op: OpPlan) -> Iterator[tuple[str, str]]:
    for failure in op.known_failures:
        yield "known failure", _scope(failure.scope)
    for tolerance in op.tolerances:
        yield (
            "tolerance",
            f"rtol {tolerance.rtol}, atol {tolerance.atol}: {_scope(tolerance.scope)}",
        )


def _scope(scope: Scope) -> str:
    when = "; ".join(f"{trait} {' or '.join(values)}" for trait, values in scope.when.items())
    return f"{scope.reason} ({when or 'always'}){_source(scope.at)}"


def _row(binding: Binding) -> tuple[str, str]:
    text = f"{binding.name} = {{cpp: {binding.raw.code}}}" if binding.raw else str(binding)
    return text, str(binding.at or "the schema")


def _source(at: Location | None) -> str:
    return f"  # {at}" if at else ""
