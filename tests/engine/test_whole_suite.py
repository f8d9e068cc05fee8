"""The whole suite on the pinned torch: what it covers, and that each known failure is real."""

import json
from collections import Counter, defaultdict

import pytest

from codegen.installation import packaged_native_functions
from codegen.plan.suite import make_plan
from codegen.read.native import read_aten
from codegen.read.selection import exactly
from codegen.read.sources import Sources
from tests.engine.endings import confirms, shows_only_in_guards

STATED = {
    "mixed": "false",
    "layout": "contiguous",
    "values": "plain",
    "arguments": "plain",
    "choice": "none",
}


def only(names):
    return ",".join(map(exactly, names))


@pytest.fixture(scope="module")
def ops(run, build_dir):
    output = run(
        "ninja", "-C", build_dir, "test", env={"CTEST_OUTPUT_ON_FAILURE": 1}, status=0
    ).stdout
    assert "op_tests.cpu" in output and "op_tests.cuda" in output
    return json.loads((build_dir / "op_tests.cpu.json").read_text())["ops"]


@pytest.fixture(scope="module")
def stock_ops(op_tests, ops):
    """Only where a kernel of ours has replaced one does this run differ from the default."""
    ours = [name for name, entry in ops.items() if entry["kernel"] in ("out", "native")]
    options = "--kernels", "stock", "--checks", "eager,static_runtime,graphs,rejection", "--brief"
    return op_tests(*options, "--ops", only(ours), status=0).results["ops"]


@pytest.fixture(scope="module")
def plan():
    return make_plan(Sources())


@pytest.fixture(scope="module")
def known(plan):
    """A row for each op of each built-in entry that holds on the CPU."""
    rows = [row for op in plan.ops.values() for row in op.known_failures]
    return [row for row in rows if "cpu" in row.scope.when.get("device", ["cpu"])]


@pytest.fixture(scope="module")
def unsteady(known):
    """The entries whose faults need not show on this machine."""
    return {str(row.scope.at) for row in known if row.depends_on}


@pytest.fixture(scope="module")
def excused(ops, stock_ops):
    """The first failure of each op that each entry excused."""
    return {
        (name, failure["known_source"]): failure
        for run in (stock_ops, ops)
        for name, entry in run.items()
        for failure in entry["failures"]
    }


def is_covered(entry):
    return entry["status"] in ("passed", "known_failure") and entry["cases"] >= 2


def test_coverage(ops):
    groups = [entry for entry in ops.values() if entry["origin"] != "function"]
    assert len(groups) == 1196
    assert sum(map(is_covered, groups)) == 1124
    assert sum(map(is_covered, ops.values())) == 1124 + 359
    # Which dtypes a few ops take depends on the processor.
    assert sum(entry["cases"] for entry in ops.values()) >= 300_000


def test_every_core_op_is_covered(ops):
    aten = read_aten(packaged_native_functions())
    core = [name for name, op in aten.ops.items() if "core" in op.tags]
    assert len(core) > 150 and [name for name in core if not is_covered(ops[name])] == []


def test_every_skip_has_a_reason(ops):
    assert all(entry["reason"] for entry in ops.values() if entry["status"] == "skipped")


def test_kernels_seen(ops, stock_ops):
    seen = Counter(entry["kernel"] for entry in ops.values())
    assert (seen["out"], seen["native"], seen["stock"]) == (469, 135, 82)
    assert {entry["kernel"] for entry in stock_ops.values()} == {"stock", "fallback"}


def test_each_known_failure_is_confirmed_by_its_script(excused, unsteady, run_scripts):
    failures = {key: failure for key, failure in excused.items() if key[1] not in unsteady}
    assert len(failures) > 100
    endings = run_scripts([failure["script"] for failure in failures.values()])
    unconfirmed = {
        key: ending[:200]
        for (key, failure), ending in zip(failures.items(), endings, strict=True)
        if not confirms(failure, ending)
    }
    # A fault that reads stray memory can give the right value by chance, but not for a whole entry.
    confirmed = {source for _, source in failures.keys() - unconfirmed.keys()}
    assert {source for _, source in failures} == confirmed and len(unconfirmed) <= 3, unconfirmed


def test_what_is_left_unrun_fails_when_it_is_run(known, op_tests, run_scripts):
    entries = defaultdict(set)
    for row in known:
        if row.skip and not row.depends_on:
            entries[str(row.scope.at)].add(row.scope.op)
    unrun = set().union(*entries.values())
    options = "--no-known-failures", "--kernels", "stock", "--timeout", 5, "--brief"
    ops = op_tests("--ops", only(unrun), *options, status=1).results["ops"]
    failures = [(name, failure) for name in unrun for failure in ops[name]["failures"]]
    endings = run_scripts([failure["script"] for _, failure in failures])
    confirmed = {
        name
        for (name, failure), ending in zip(failures, endings, strict=True)
        if confirms(failure, ending) or shows_only_in_guards(failure)
    }
    # These faults are undefined behaviour, so one op may hide what its siblings show.
    assert [at for at, names in entries.items() if not names & confirmed] == []


def test_no_known_failure_is_stale(ops, stock_ops, unsteady):
    stale = {
        (name, source)
        for run in (ops, stock_ops)
        for name, entry in run.items()
        for source in entry.get("stale", ())
        if source not in unsteady
    }
    assert stale == set()


def test_each_known_failure_names_its_symptom(plan):
    rows = [row for op in plan.ops.values() for row in op.known_failures if not row.skip]
    assert {str(row.scope.at) for row in rows if "symptom" not in row.scope.when} == set()


def shows_on_a_stated_case(failure, options):
    traits = failure["traits"]
    stated_dtypes = [options.dtype] if options.dtype else options.dtypes or ["float32", "int64"]
    # That probe sets a stated case against whichever variation has another dtype.
    return traits["probe"] == "dtype_change" or (
        all(traits[trait] == word for trait, word in STATED.items())
        and traits["size"] in ("small", "large")
        and traits["dtype"] in stated_dtypes
    )


def test_each_known_failure_restricts_its_inputs_or_shows_on_a_stated_case(plan, known, excused):
    too_wide = []
    for row in known:
        op, source = key = row.scope.op, str(row.scope.at)
        if row.scope.when.keys() & {*STATED, "dtype", "size"}:
            continue
        if row.skip:
            narrow = "probe" in row.scope.when
        elif key in excused:
            narrow = shows_on_a_stated_case(excused[key], plan.ops[op].values.options)
        else:
            continue  # never tried, or stale, which has a test of its own
        if not narrow:
            too_wide.append((op, source))
    assert too_wide == []


@pytest.mark.parametrize(
    ("op", "traits"),
    [
        ("gelu", {"probe": "gaps"}),
        ("narrow_copy", {"probe": "gaps"}),
        ("avg_pool3d", {"probe": "gaps"}),
        ("sigmoid", {"probe": "repeat", "dtype": "int64", "symptom": "raises"}),
        ("narrow", {"probe": "repeat", "symptom": "raises"}),
        ("sin", {"probe": "dtype_change", "dtype": "float64", "symptom": "dtype"}),
        ("sin", {"probe": "repeat", "layout": "conjugate", "symptom": "values"}),
    ],
)
def test_the_sweeps_find_pytorchs_faults(op_tests, op, traits):
    done = op_tests("--ops", f"{op}.default", "--kernels", "stock", "--no-known-failures", status=1)
    assert any(
        all(value in failure["traits"][key].split() for key, value in traits.items())
        for failure in done.results["ops"][op]["failures"]
    )
