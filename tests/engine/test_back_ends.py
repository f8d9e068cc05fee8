"""Bringing up a back end: its foundations, the causes of its failures, and `accept`."""

import json
from xml.etree import ElementTree

import pytest

from tests.engine.endings import confirms


@pytest.fixture(scope="module")
def on_young(plugin):
    return "--load", plugin("tests/plugins/young_back_end.cpp"), "--device", "sim"


@pytest.fixture(scope="module")
def young(codegen_test, on_young):
    def call(faults, *arguments, ops="sin,cos", status):
        env = {"FAULTS": faults}
        return codegen_test(*on_young, "--ops", ops, *arguments, env=env, status=status)

    return call


@pytest.fixture
def known(tmp_path):
    return tmp_path / "known.yaml"


@pytest.fixture
def accepted(cli, tmp_path, known):
    def call(done, status=0):
        (tmp_path / "results.json").write_text(json.dumps(done.results))
        return cli("accept", tmp_path / "results.json", "--known-failures", known, status=status)

    return call


@pytest.mark.parametrize(
    ("fault", "probe", "says"),
    [
        ("copy_strides", "copy_to_host", "a copy from the device to the host is wrong"),
        ("copy_doubles", "copy", "a copy to the device and back is wrong"),
        ("copy_crash", "copy_on_device", "into a view ends the process: killed by SIGABRT"),
    ],
)
def test_a_faulty_copy_is_one_finding(young, run_scripts, fault, probe, says):
    ops = young(fault, ops="sin,add,sum", status=1).results["ops"]
    (failure,) = (its for op in ops.values() for its in op["failures"])
    assert failure["traits"]["probe"] == probe and says in failure["message"]
    assert {name for name, op in ops.items() if op["status"] != "skipped"} == {"foundations"}
    assert confirms(failure, *run_scripts([failure["script"]], {"FAULTS": fault}))
    assert run_scripts([failure["script"]]) == ["ok"]


def test_googletest_fails_for_broken_foundations_and_blames_no_op(op_tests, on_young, tmp_path):
    junit = tmp_path / "junit.xml"
    arguments = *on_young, "--ops", "sin", f"--gtest_output=xml:{junit}"
    op_tests(*arguments, env={"FAULTS": "copy_strides"}, status=1)
    (failed,) = ElementTree.parse(junit).findall(".//testcase[failure]")
    assert failed.get("op") is None and "a copy from" in failed.find("failure").text


def test_a_known_failure_of_the_foundations_lets_the_ops_run(young, known, accepted):
    assert "Mend that first" in accepted(young("copy_doubles", status=1), status=2).stderr
    assert not known.exists()
    known.write_text("known_failures: [{op: '*', dtype: float64, skip: true, reason: it has none}]")
    ops = young("copy_doubles", "--known-failures", known, status=0).results["ops"]
    assert ops["sin"]["cases"] > 100


def test_failures_are_grouped_by_cause_across_ops(young, cli, tmp_path):
    done = young("refuses half", ops="sin,cos,tanh", status=1)
    (tmp_path / "r.json").write_text(json.dumps(done.results))
    for text in (done.stdout, cli("report", tmp_path / "r.json", status=1).stdout):
        assert "3  eager: wrong values (dtype: float16) in cos, sin, tanh" in text
        assert "3  raises: rank … is not supported in cos, sin, tanh" in text


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("strides", "double"),
        ("half", "strides"),
        ("float", "half"),
        ("refuses crash", "tail"),
        ("rare", "refuses"),
    ],
)
def test_accepted_faults_are_green_on_another_seed_and_a_new_one_is_red(
    young, known, accepted, old, new
):
    accepted(young(old, status=1))
    young(old, "--known-failures", known, "--seed", 5, status=0)
    ops = young(f"{old} {new}", "--known-failures", known, status=1).results["ops"]
    assert [op["status"] for op in ops.values()] == ["failed", "failed"]


def test_entries_go_once_their_cases_have_run_and_passed(young, known, accepted):
    mine = "# Mine.\nknown_failures:\n  - {op: sin, size: empty, reason: later}  # keep\n"
    known.write_text(mine)
    assert "4 added" in accepted(young("half refuses", status=1)).stdout
    given = "--known-failures", known
    assert "0 removed" in accepted(young("", *given, "--checks", "layout", status=0)).stdout
    assert "1 removed" in accepted(young("half", *given, ops="sin", status=0)).stdout
    assert "3 removed" in accepted(young("", *given, status=0)).stdout
    assert known.read_text() == mine


def test_a_trace_ranks_the_kernels_to_write(young, tmp_path):
    calls = {"sin": 900, "relu": 7, "exp": 40}
    lines = [f"Operator: {op}\ncnt: {n}, ((T([2, 3], f32),), {{}})" for op, n in calls.items()]
    (tmp_path / "model.trace").write_text("\n".join(lines))
    (tmp_path / "more.csv").write_text('op,args,count\naten.relu,"((T([2, 3], f32),), {})",1000')
    traces = "--trace", tmp_path / "model.trace", "--trace", tmp_path / "more.csv"
    listed = young("", *traces, ops="*", status=0).stdout.partition("Kernels to write")[2]
    assert listed.split("\n")[1:] == ["   1,007  relu (fallback)", "      40  exp (fallback)", ""]
