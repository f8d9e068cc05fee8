"""A plan as the JSON that the engine reads; cpp/engine/plan/plan.h says what each key means."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

from codegen.plan.gtest_names import name_tests
from codegen.plan.suite import OpPlan, Plan
from codegen.plan.values.trees import tree_data
from codegen.read.known_failures import KnownFailure
from codegen.read.ops import Origin, owners_of_names
from codegen.read.selection import exactly

Data = dict[str, Any]


def plan_data(plan: Plan) -> Data:
    tests = name_tests(plan.catalog.ops)
    answers: dict[str, dict[str, None]] = {name: {} for name in plan.ops}
    for name, owner in owners_of_names(op.op for op in plan.ops.values()).items():
        answers[owner] |= dict.fromkeys([name.partition(".")[0], exactly(name)])
    ops = [_op(op, answers[name], str(tests[name])) for name, op in plan.ops.items()]
    functions = {
        each.name: {"parameters": each.parameters, "body": each.body.text}
        for each in plan.definitions
    }
    bindings = [text for op in ops for case in op["cases"] for text in case["bindings"]]
    bindings += [text for each in plan.definitions for text in each.parameters]
    texts = {binding.partition(" = ")[2] for binding in bindings} - {""}
    texts.update(each.body.text for each in plan.definitions)
    texts.update(each.text for op in plan.ops.values() for each in op.values.options.comparisons)
    return {
        "ops": ops,
        "skipped_rows": [asdict(rows) for rows in plan.skipped_rows],
        "foundations": [_known_failure(row, users_values=False) for row in plan.foundations],
        "functions": functions,
        "expressions": {text: tree_data(text) for text in sorted(texts)},
    }


def _op(plan: OpPlan, answers_to: Iterable[str], test: str) -> Data:
    op, values, options = plan.op, plan.values, plan.values.options
    data = _given(
        name=op.name,
        answers_to=" ".join(answers_to),
        test=test,
        family=plan.family,
        origin=op.origin,
        schemas=op.declared,
        out=op.out,
        in_place=op.in_place,
        kernel=plan.kernel and plan.kernel.promise,
        kernel_of_all=plan.kernel_of_all and plan.kernel_of_all.promise,
        skip=options.skip,
        skipped_by_user=options.skipped_by_user,
        needs=options.needs,
        reference=options.reference,
        reference_at=options.reference and str(options.written["reference"]),
        guessed=values.guessed,
        guessed_choices=op.origin is Origin.CUSTOM and " ".join(values.guessed_choices),
        random=options.random,
        broadcasts=options.broadcasts,
        trivial=options.trivial,
        dtype=options.dtype,
        dtypes=" ".join(options.dtypes),
        exempt={
            name: _given(reason=each.reason, when=_traits(each.when))
            for name, each in options.exempt.items()
        },
        on_cpu=" ".join(options.on_cpu),
        matrices=" ".join(options.matrices),
        exact=options.exact,
        **{each.name: each.text for each in options.comparisons},
        calls=plan.calls,
        known_failures=[_known_failure(row, options.users_values) for row in plan.known_failures],
        tolerances=[
            _given(
                reason=row.scope.reason,
                when=_traits(row.scope.when),
                rtol=row.rtol,
                atol=row.atol,
                built_in=row.scope.built_in,
            )
            for row in plan.tolerances
        ],
    )
    stated = [{"bindings": list(map(str, case))} for case in values.cases]
    return data | {"cases": [*map(vars, plan.traced), *stated]}


def _known_failure(row: KnownFailure, users_values: bool) -> Data:
    return _given(
        reason=row.scope.reason,
        when=_traits(row.conditions(users_values)),
        message=row.message,
        skip=row.skip,
        source=str(row.scope.at),
        built_in=row.scope.built_in,
    )


def _given(**fields: object) -> Data:
    return {key: value for key, value in fields.items() if value}


def _traits(when: Mapping[str, Iterable[str]]) -> dict[str, str]:
    return {trait: " ".join(words) for trait, words in when.items()}
