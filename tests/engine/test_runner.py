"""op_tests as a program: selection, options, shards, JUnit, and surviving its kernels."""

import json
import os
import pty
import select
import shlex
import signal
import subprocess
from xml.etree import ElementTree

import pytest

from codegen.plan.data import plan_data

FEW = ["atan2", "cos", "hypot"]
ON_FEW = ["--ops", ",".join(FEW)]


def comparable(ops):
    return {name: {**entry, "seconds": None} for name, entry in ops.items()}


@pytest.fixture(scope="module")
def few(op_tests):
    return op_tests(*ON_FEW, "--brief", "--jobs", 1, status=0)


@pytest.fixture
def listed(run, build_dir, tmp_path):
    """The tests that the arguments select."""

    def tests(*arguments):
        path = tmp_path / "list.xml"
        flags = "--gtest_list_tests", f"--gtest_output=xml:{path}"
        run(build_dir / "op_tests", *flags, *arguments, status=0)
        suites = ElementTree.parse(path).getroot()
        return {f"{suite.get('name')}.{test.get('name')}" for suite in suites for test in suite}

    return tests


@pytest.fixture(scope="module")
def unruly(plugin):
    return plugin("tests/plugins/unruly_kernel.cpp")


def test_results_and_summary(few):
    results = few.results
    assert (results["format"], results["device"], results["seed"]) == (1, "cpu", 0)
    assert list(results["ops"]) == FEW and "trace" not in results
    cases = sum(entry["cases"] for entry in results["ops"].values())
    assert f"\n{cases:,} cases compared" in few.stdout
    assert few.stdout.startswith("torch ") and "\r" not in few.stdout and not few.stderr


def test_selection(listed):
    unnamed, named, overloads = (
        listed("--ops", n) for n in ("sum.default", "sum.dim_IntList", "sum")
    )
    assert len(unnamed) == len(named) == 1 and unnamed != named and unnamed | named <= overloads
    assert listed("--ops", "aten::su[m]") == listed("--ops=aten.sum.*") == overloads
    assert listed("--ops", "cos.out") == listed("--ops", "cos_") == listed("--ops", "cos")
    assert listed("--ops", "cos", "--ops", " atan2 , hypot,") == listed(*ON_FEW)
    (cos,) = listed("--ops", "cos")
    assert listed(*ON_FEW, f"--gtest_filter={cos}:*sum*") == {cos}
    assert listed(*ON_FEW, f"--gtest_filter=-{cos}") == listed("--ops", "atan2,hypot")


@pytest.mark.parametrize(
    "pattern",
    ["add.out", "add_", "aten.add.Tensor", "add_.*", "*.out", "*_", "s?m*.default", "[a-c]*"],
)
def test_the_generator_selects_the_same(listed, planned, pattern):
    assert listed("--ops", pattern) == {op["test"] for op in plan_data(planned(pattern))["ops"]}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--ops cos,hypott", "no op matches 'hypott'; the nearest is 'hypot'"),
        ("--ops ,", "--ops names no op"),
        ("--ops", "--ops: 1 required LIST missing"),
        ("cos", "to select ops, use --ops"),
        ("--sed 1", "unknown option '--sed'; the nearest is '--seed'"),
        ("--seed -1", "--seed takes a whole number"),
        ("--jobs 0", "--jobs takes a whole number from 1"),
        ("--timeout nan", "--timeout takes a positive number"),
        ("--kernels mine", "--kernels takes generated, all or stock"),
        ("--load absent.so", "there is no file 'absent.so'"),
        ("--results absent/r.json", "cannot write 'absent/r.json': No such file"),
        ("--results .", "cannot write '.': Is a directory"),
        ("--gtest_filter=nothing", "no test matches 'nothing'"),
        ("--gtest_filtre=x", "GoogleTest does not understand '--gtest_filtre=x'"),
        ("--ops cos --gtest_repeat=0", "nothing was compared"),
        ("--ops cudnn_convolution", "nothing was compared: cudnn_convolution was skipped"),
    ],
)
def test_bad_usage(run, build_dir, tmp_path, arguments, message):
    done = run(build_dir / "op_tests", *arguments.split(), cwd=tmp_path, status=2)
    assert message in done.stderr and done.stderr.count("\n") == 1


def test_an_absent_device_is_an_error_or_a_skip(op_tests):
    on_device = *ON_FEW, "--device", "cuda:99"
    done = op_tests(*on_device, status=2)
    assert done.stderr.count("Error: ") == 1 and done.results is None
    op_tests(*on_device, "--skip-absent-device", status=77)


def test_shards_add_up_to_the_run(op_tests, cli, few, tmp_path):
    ops = {}
    for index in range(4):
        env = {"GTEST_TOTAL_SHARDS": 4, "GTEST_SHARD_INDEX": index}
        results = op_tests(*ON_FEW, env=env, status=0).results
        assert len(results["ops"]) == (index < len(FEW))
        ops |= results["ops"]
        (tmp_path / f"{index}.json").write_text(json.dumps(results))
    assert comparable(ops) == comparable(few.results["ops"])
    assert "incomplete" not in cli("report", *tmp_path.iterdir(), status=0).stdout
    op_tests(*ON_FEW, env={"GTEST_TOTAL_SHARDS": 4, "GTEST_SHARD_INDEX": 4}, status=2)


def test_shards_count_each_traced_call_once(codegen_test, tmp_path):
    trace = tmp_path / "model.txt"
    call = "cnt: 1, ((T([3, 5], f32),), {})"
    trace.write_text("".join(f"Operator: aten.{op}\n{call}\n" for op in ("cos", "tan", "absent")))
    shards = [
        codegen_test(
            "--trace", trace, env={"GTEST_TOTAL_SHARDS": 2, "GTEST_SHARD_INDEX": index}, status=0
        )
        for index in range(2)
    ]
    first, second = (shard.results["trace"] for shard in shards)
    assert (first["rows"], first["run"]) == (2, 1)
    assert second == {"rows": 1, "run": 1, "skipped": []}
    assert "model.txt:6" in first["skipped"][0]["source"]
    assert "Traced calls: 2 read, 1 run, 1 skipped" in shards[0].stdout


def test_order_and_workers_change_nothing(op_tests, few):
    done = op_tests(*ON_FEW, "--jobs", 2, "--gtest_shuffle", "--gtest_repeat=2", status=0)
    assert done.stdout.count("[       OK ]") == 2 * len(FEW)
    assert comparable(done.results["ops"]) == comparable(few.results["ops"])


def test_progress_shows_on_a_terminal(build_dir):
    ours, theirs = pty.openpty()
    command = [build_dir / "op_tests", "--ops", "cos", "--brief"]
    subprocess.run(command, stdout=theirs, env={**os.environ, "TERM": "xterm"}, check=True)
    shown = os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert b"] 0 of 1 op" in shown


@pytest.mark.parametrize(
    ("behaviour", "cause"),
    [("crash", "SIGSEGV"), ("exit", "exited with status 0"), ("hang", "time limit of 3 s")],
)
def test_a_kernel_that_ends_its_worker_costs_one_op(op_tests, few, unruly, behaviour, cause):
    timeout = ["--timeout", 3] if behaviour == "hang" else []
    done = op_tests(
        *ON_FEW, "--load", unruly, "--jobs", 1, *timeout, env={"UNRULY": behaviour}, status=1
    )
    ops, clean = done.results["ops"], few.results["ops"]
    hypot = ops.pop("hypot")
    # A hang ends the op, with what it had compared. After a crash the other sweeps go on.
    share = 1 / 4 if behaviour == "hang" else 1
    assert hypot["status"] == "failed" and hypot["cases"] > share * clean["hypot"]["cases"]
    failure = hypot["failures"][0]
    assert cause in failure["message"] and "last words" in failure["message"]
    assert "torch" in failure["script"]
    assert comparable(ops).items() <= comparable(clean).items()


def test_a_kernel_that_always_crashes_is_given_up(op_tests, unruly):
    done = op_tests("--ops", "hypot", "--load", unruly, env={"UNRULY": "always_crash"}, status=1)
    assert "SIGSEGV" in done.results["ops"]["hypot"]["failures"][0]["message"]


def test_a_library_that_crashes_on_loading_is_bad_input(op_tests, unruly):
    done = op_tests(*ON_FEW, "--load", unruly, env={"UNRULY": "crash_on_load"}, status=2)
    assert done.stderr.count("SIGABRT") == 1


def test_any_message_gives_valid_json_and_junit_and_a_rerun(op_tests, run, unruly, tmp_path):
    library = tmp_path / "it's a $library.so"
    library.symlink_to(unruly)
    env = {"UNRULY": "bytes"}
    flags = "--load", library, "--seed", 5, "--brief", f"--gtest_output=xml:{tmp_path}/junit.xml"
    done = op_tests("--ops", "cos,hypot,cudnn_convolution", *flags, env=env, status=1)
    hypot = done.results["ops"]["hypot"]
    assert 'odd \ufffd\x01"\\ ]]> <é>' in hypot["failures"][0]["message"]

    tests = ElementTree.parse(tmp_path / "junit.xml").findall(".//testcase")
    by_op = {test.find(".//property[@name='op']").get("value"): test for test in tests}
    assert "]]> <é>" in by_op["hypot"].find("failure").text
    assert by_op["cos"].find("failure") is None
    assert by_op["cudnn_convolution"].find("skipped") is not None

    assert f"Rerun: {hypot['rerun']}\n" in done.stdout
    results = shlex.quote(str(tmp_path / "again.json"))
    run("sh", "-c", f"{hypot['rerun']} --results {results}", env=env, status=1)
    again = json.loads((tmp_path / "again.json").read_text())["ops"]
    assert comparable(again) == comparable({"hypot": hypot})


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_worker_outlives_the_run(build_dir, unruly, tmp_path, ending):
    flags = "--ops", "hypot", "--load", unruly, "--show-output", "--results", tmp_path / "r.json"
    with subprocess.Popen(
        [build_dir / "op_tests", *flags],
        env={**os.environ, "UNRULY": "hang"},
        stderr=subprocess.PIPE,
        # A shell's background job inherits SIGINT as ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as parent:
        last_words = next(line for line in parent.stderr if b"last words" in line)
        worker = os.pidfd_open(int(last_words.split()[-1]))
        parent.send_signal(ending)
    assert parent.returncode == -ending
    ended, _, _ = select.select([worker], [], [], 60)
    os.close(worker)
    assert ended
    assert [path.name for path in tmp_path.iterdir()] == ["r.incomplete.json"]
