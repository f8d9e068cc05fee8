"""Turns trace files into cases, and accounts for each row: it is in a case or it is skipped."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from codegen.errors import InputError
from codegen.plan.traces.binding import Signature, bind, by_name
from codegen.plan.traces.cases import CaseWriter
from codegen.plan.traces.custom import custom_bindings
from codegen.plan.traces.shrink import Shrinker
from codegen.read.native import Aten
from codegen.read.ops import Op
from codegen.read.trace_paths import trace_paths
from codegen.read.traces.calls import Call, Row, Untestable, Value
from codegen.read.traces.files import TraceFile, read_trace
from codegen.read.traces.formulas import Scope, judging, measured
from codegen.read.traces.rules import Renaming, Rules

MEMORY_LIMIT = 2 << 30  # for one call
BYTES_PER_ELEMENT = 64  # the checks hold about twelve copies of each tensor, some as float64
MAX_SHRUNK_ELEMENTS = 1 << 22
MAX_SWEPT_ELEMENTS = 1 << 19

_Stated = tuple[str, tuple[str, ...]]


@dataclass(frozen=True)
class TracedCase:
    bindings: tuple[str, ...]
    source: str  # "model (file:line)" of the first row
    rows: int


@dataclass(frozen=True)
class SkippedRows:
    source: str
    reason: str
    rows: int = 1


@dataclass(frozen=True)
class TracePlan:
    cases: Mapping[str, tuple[TracedCase, ...]]  # by overload, sorted
    skipped: tuple[SkippedRows, ...]
    swept: Mapping[str, Mapping[str, Value]] = field(default_factory=dict)  # of custom ops
    calls: Mapping[str, int] = field(default_factory=dict)  # how often the models call each op


def plan_traces(
    paths: Iterable[Path], aten: Aten, full_size: bool, custom: Mapping[str, Op] | None = None
) -> TracePlan:
    files = trace_paths(paths)
    if not files:
        return TracePlan({}, ())
    ledger = _Ledger(CallPlanner(aten, full_size, custom))
    for path in files:
        ledger.add(read_trace(path))
    return ledger.plan()


class CallPlanner:
    def __init__(self, aten: Aten, full_size: bool, custom: Mapping[str, Op] | None = None) -> None:
        # Recorders spell `myops::scale` as `myops.scale`.
        self._custom = {
            spelling: op
            for name, op in (custom or {}).items()
            for spelling in (name, name.replace("::", "."))
        }
        self.smallest: dict[str, tuple[int, Mapping[str, Value]]] = {}  # that sweeps can afford
        self._functions = aten.functions
        self._full_size = full_size
        self._rules = Rules(aten.functions)
        self._signatures: dict[str, Signature] = {}

    def overload_of(self, call: Call) -> str:
        if op := self._custom.get(call.op):
            return op.name
        renaming = None if call.op in self._functions else self._rules.renamed.get(call.op)
        return renaming.to if renaming else call.op

    def case(self, call: Call) -> _Stated:
        """The overload to run and its bindings."""
        if op := self._custom.get(call.op):
            return self._custom_case(call, op)
        with judging(call.op):
            if call.op not in self._functions and call.op in self._rules.renamed:
                call = self._renamed(call, self._rules.renamed[call.op])
            signature = self._signature(call.op)
            values = bind(call, signature)
            rules = self._rules.applying(call.op, signature.measure(values))
            for rule in rules:
                if rule.skip:
                    raise Untestable(rule.skip)
            shrinker = Shrinker(signature, rules, self._rules.roles)
            stated = values if self._full_size else shrinker.shrink(values)
            self._check_size(shrinker.elements(stated))
            return call.op, CaseWriter(signature, rules, self._rules.roles, stated).bindings()

    def _custom_case(self, call: Call, op: Op) -> _Stated:
        """Nothing says how its sizes are related, so it is not shrunk."""
        if op.unreadable:
            raise Untestable(f"the inputs of {op.name} cannot be stated: {op.unreadable}")
        signature = Signature.of(op.name, op.schema, op.tags)
        values = bind(call, signature)
        elements = Shrinker(signature, (), self._rules.roles).elements(values)
        _check_memory(elements)
        bindings = custom_bindings(values)
        if elements < self.smallest.get(op.name, (MAX_SWEPT_ELEMENTS,))[0]:
            self.smallest[op.name] = elements, values
        return op.name, tuple(f"{name} = {text}" for name, text in bindings.items())

    def _signature(self, op: str) -> Signature:
        if op not in self._signatures:
            if op not in self._functions:
                raise Untestable(
                    f"{op[:200]} is not an ATen overload of this release, and no --import or "
                    "--schemas has it"
                )
            function = self._functions[op]
            self._signatures[op] = Signature.of(op, function.func, function.tags)
        return self._signatures[op]

    def _renamed(self, call: Call, renaming: Renaming) -> Call:
        signature = self._signature(renaming.to)
        values = by_name(call, renaming.positional or signature.positional)
        sizes = {name: measured(values.get(name)) for name in renaming.positional or ()}
        for name, formula in renaming.computed.items():
            value = formula(Scope(sizes))
            values[name] = tuple(value) if isinstance(value, list) else value
        dropped = set(renaming.positional or ()) - signature.arguments.keys()
        return Call(
            renaming.to, (), tuple(item for item in values.items() if item[0] not in dropped)
        )

    def _check_size(self, elements: int) -> None:
        _check_memory(elements)
        if elements > MAX_SHRUNK_ELEMENTS and not self._full_size:
            raise Untestable("its arguments keep it too large to shrink; --full-size runs it")


def _check_memory(elements: int) -> None:
    if elements * BYTES_PER_ELEMENT > MEMORY_LIMIT:
        raise Untestable(f"testing it would take more than {MEMORY_LIMIT >> 30} GiB of memory")


class _Ledger:
    def __init__(self, planner: CallPlanner) -> None:
        self._planner = planner
        self._verdicts: dict[str, str | None] = {}  # by a row's calls: why it is skipped
        self._sources: dict[_Stated, str] = {}
        self._rows: Counter[_Stated] = Counter()
        self._skipped: list[SkippedRows] = []
        self._calls: Counter[str] = Counter()

    def add(self, file: TraceFile) -> None:
        usable, problem = False, None
        for row in file.rows:
            for call in row.calls:
                self._calls[self._planner.overload_of(call)] += row.count
            # Equality would take 2, 2.0 and True for the same argument.
            key = repr(row.calls)
            if row.skip or file.is_program or key not in self._verdicts:
                self._verdicts[key] = self._enter(row)
            if (reason := self._verdicts[key]) is None:
                usable = True
            elif problem is None:
                problem = InputError(f"no row of the file can run; this one: {reason}", row.at)
        if not usable:
            raise problem or InputError(
                f"{file.name} holds no op calls; expected an operator log, a Core ML program, or a"
                " table of rows such as: aten.relu.default | model | ((T([2, 3], f32),), {})"
            )

    def _enter(self, row: Row) -> str | None:
        source = f"{row.model} ({row.at})"
        try:
            if row.skip:
                raise Untestable(row.skip)
            cases = [self._planner.case(call) for call in row.calls]
        except Untestable as reason:
            self._skipped.append(SkippedRows(source, str(reason)))
            return str(reason)
        for case in cases:
            self._sources.setdefault(case, source)
        self._rows[cases[0]] += 1  # once, however many calls compute the row
        return None

    def plan(self) -> TracePlan:
        cases = defaultdict(list)
        for (op, bindings), source in self._sources.items():
            cases[op].append(TracedCase(bindings, source, self._rows[op, bindings]))
        swept = {op: values for op, (_, values) in self._planner.smallest.items()}
        return TracePlan(
            {op: tuple(cases[op]) for op in sorted(cases)}, tuple(self._skipped), swept, self._calls
        )
