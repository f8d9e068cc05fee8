"""Green says that the loaded kernels ran and were compared, wherever they are registered."""

import json

import pytest

# op: (the key of its loaded kernel, the probe that catches the wrong one)
PAIRS = {
    "erf": ("Autograd", "eager/autograd"),
    "erfc": ("AutogradCPU", "eager/autograd"),
    "frac": ("ADInplaceOrView", "eager/autograd"),
    "trunc": ("BackendSelect", "eager/result"),
    "sin": ("SparseCPU", "eager/sparse"),
    "sinh": ("SparseCPU", "eager/uncoalesced"),
    "erfinv": ("Meta", "meta/strides"),
    "_stack": ("CPU", "eager/unanswered"),  # a built-in `skip: true` hides the input
    "_pdist_backward": ("CPU", "eager/unanswered"),  # stock crashes on the input
}
# op: (the probe that fails it, a part of the message)
ONLY_WRONG = {
    "special_expm1": ("eager/result", "expected"),  # a composite kernel
    "atan": ("meta/outline", "bad metadata in a meta tensor"),
    "asin": ("eager/result", "INTERNAL ASSERT FAILED"),
    "acos": ("reach/kernels", "acos at AutocastCPU"),
    "cosh": ("reach/kernels", "cosh at CompositeExplicitAutograd"),  # stock's CPU kernel wins
    "_values_copy": ("reach/kernels", "_values_copy at CPU, since the op was skipped"),
}


@pytest.fixture(scope="module")
def with_kernels(op_tests, plugin):
    """with_kernels("ceil cuda", "ceil,floor") runs those ops with those sets of kernels."""
    library = plugin("tests/plugins/out_of_reach.cpp")

    def call(kernels, ops, *arguments, env=None, **keywords):
        env = {"KERNELS": kernels, **(env or {})}
        done = op_tests("--ops", ops, "--load", library, "--brief", *arguments, env=env, **keywords)
        done.env = env
        return done

    return call


def cases_by_kernel(entry):
    return {f"{kernel['op']} at {kernel['key']}": kernel["cases"] for kernel in entry["loaded"]}


def faults(done, op):
    return [failure for failure in done.results["ops"][op]["failures"] if not failure["known"]]


def probes(done, op):
    return {f"{failure['check']}/{failure['traits']['probe']}" for failure in faults(done, op)}


@pytest.fixture(scope="module")
def right(with_kernels):
    # A glob may match nothing but skipped ops.
    return with_kernels(
        "right ceil cuda extras", ",".join([*PAIRS, "ceil,floor,from_fil?"]), status=0
    )


@pytest.fixture(scope="module")
def wrong(with_kernels):
    # A failure outranks a name that was skipped.
    return with_kernels("wrong", ",".join([*PAIRS, *ONLY_WRONG, "from_file"]), status=1)


@pytest.mark.parametrize("op", PAIRS)
def test_the_kernel_is_run_and_judged(right, wrong, op):
    key, probe = PAIRS[op]
    assert cases_by_kernel(right.results["ops"][op])[f"{op} at {key}"] > 10
    # Only a kernel that every call reaches meets the extremes.
    assert probes(wrong, op) == {probe, *(["precision/range"] if key == "BackendSelect" else [])}
    assert {failure["traits"]["kernel"] for failure in faults(wrong, op)} == {"loaded"}


@pytest.mark.parametrize("op", ONLY_WRONG)
def test_the_kernel_has_no_excuse(wrong, op):
    probe, message = ONLY_WRONG[op]
    assert probe in probes(wrong, op) and message in faults(wrong, op)[0]["message"]


def test_scripts_fail_for_the_wrong_kernels_alone(right, wrong, run_scripts):
    scripts = [faults(wrong, op)[0]["script"] for op in PAIRS]
    endings = [ending.partition(":")[0] for ending in run_scripts(scripts, wrong.env)]
    assert endings == ["AssertionError"] * (len(PAIRS) - 1) + ["signal"]
    assert run_scripts(scripts, right.env) == ["ok"] * len(PAIRS)


def test_an_input_that_stock_cannot_take_may_be_refused(with_kernels, plugin):
    twice = "--load", plugin("tests/plugins/out_of_reach.cpp")  # which is no error either
    with_kernels("refusing", "_stack", *twice, status=0)


def test_the_summary_and_the_results_say_what_ran(right, cli, tmp_path):
    ceil, floor = (right.results["ops"][op] for op in ("ceil", "floor"))
    own = {"ceil at CPU": ceil["cases"], "ceil at AutocastCPU": 0}
    assert cases_by_kernel(ceil) == own and ceil["checks"]["reach"] == "passed"
    assert floor["loaded"] == [] and "reach" not in floor["checks"]
    others = {"ceil at CUDA": 0, "vision::roi_ceil at CPU": 0}
    assert cases_by_kernel(right.results).items() >= (own | others).items()

    (tmp_path / "r.json").write_text(json.dumps(right.results))
    report = cli("report", tmp_path / "r.json", "--html", tmp_path / "r.html", status=0)
    for summary in (right.stdout, report.stdout):
        assert f" {ceil['cases']:,}  ceil at CPU\n" in summary
        assert "ceil at CUDA" in summary.partition("that no case reached (3)")[2]
    assert "vision::roi_ceil at CPU" in (tmp_path / "r.html").read_text()


def test_a_static_runtime_kernel_that_no_graph_can_run_fails(planted):
    done = planted(["static_runtime cos_ none"], "--ops", "cos", status=1)
    assert "cos_ at static_runtime" in faults(done, "cos")[0]["message"]


@pytest.mark.parametrize(
    ("kernels", "cause"),
    [
        ("", "registers nothing"),
        (
            "ceil misspelt_name",
            "'aten::ceill', but no op has that name; the nearest is 'aten::ceil",
        ),
        ("misspelt_overload", "'aten::ceil.Tensor', but no op has that name"),
        ("misspelt_namespace", "'atn::ceil', but no op has that name; the nearest is 'aten::ceil'"),
    ],
)
def test_a_library_that_misses_its_op_is_bad_input(with_kernels, kernels, cause):
    assert cause in with_kernels(kernels, "ceil", status=2).stderr


@pytest.mark.parametrize(
    ("ops", "cause"),
    [
        ("ceil", "no loaded kernel ran: the selected ops on this device do not reach ceil at CUDA"),
        ("from_file,neg", "--ops from_file: nothing was compared"),
    ],
)
def test_a_run_that_missed_its_aim_is_not_green(with_kernels, cli, tmp_path, ops, cause):
    done = with_kernels("cuda", ops, status=2)
    assert cause in done.stderr and cause in done.results["idle"]
    (tmp_path / "r.json").write_text(json.dumps(done.results))
    assert cause in cli("report", tmp_path / "r.json", status=2).stderr


@pytest.mark.parametrize(("other", "status"), [("ceil", 0), ("round.default", 2), ("from_file", 2)])
def test_shards_answer_for_the_whole_selection(with_kernels, other, status):
    for index in range(2):
        env = {"GTEST_TOTAL_SHARDS": 2, "GTEST_SHARD_INDEX": index}
        done = with_kernels("ceil", f"floor,{other}", env=env, status=status)
        assert len(done.results["ops"]) == 1


def test_an_op_with_unrun_inputs_says_why(op_tests):
    entry = op_tests("--ops", "_ctc_loss.default", status=0).results["ops"]["_ctc_loss"]
    (unrun,) = entry["unrun"]
    assert entry["status"] == "known_failure" and "losses.yaml:" in unrun["source"]
    assert "ignores the stride" in unrun["reason"] and unrun["reason"] in entry["reason"]
