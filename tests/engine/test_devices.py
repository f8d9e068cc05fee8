"""The device path, on the simulated back end of examples/simulated_device."""

import os

import pytest


@pytest.fixture(scope="module")
def on_sim(plugin):
    return "--load", plugin("examples/simulated_device/device.cpp"), "--device", "sim"


@pytest.fixture(scope="module")
def results(codegen_test, on_sim):
    """The whole suite takes minutes there, so it is a share unless ALL_CHECKS is set."""
    known = "--known-failures", "examples/simulated_device/known_failures.yaml"
    share = (
        []
        if "ALL_CHECKS" in os.environ
        else ["--ops", "hard*,neg,si*,_coalesc*,convolution,tri[lu]"]
    )
    return codegen_test(*on_sim, *known, *share, status=0).results


def test_the_suite_passes(results):
    assert results["device"] == "sim"
    assert sum(entry["cases"] >= 2 for entry in results["ops"].values()) > len(results["ops"]) * 0.6


def test_results_tell_own_kernels_from_the_fallback(results):
    ops = results["ops"]
    assert ops["sin"]["device_fallback"] and not ops["neg"].get("device_fallback")
    assert ops["convolution"]["status"] != "skipped"


def test_an_op_that_the_device_lacks_is_skipped(results):
    entry = results["ops"]["_coalesce"]
    assert entry["status"] == "skipped" and entry["reason"].startswith("no kernel on sim")


def test_a_fault_on_the_device_alone_is_caught(planted, on_sim, run_scripts):
    mutant = ["PrivateUse1 neg.out strides"]
    done = planted(mutant, *on_sim, "--ops", "neg", status=1)
    failure = done.results["ops"]["neg"]["failures"][0]
    assert failure["traits"]["layout"] != "contiguous" and failure["traits"]["kernel"] == "loaded"
    assert run_scripts([failure["script"]], done.env)[0].startswith("AssertionError")
    assert run_scripts([failure["script"]]) == ["ok"]
    on_cpu = planted(mutant, *on_sim[:2], "--ops", "neg", status=2)  # which reaches none of it
    assert on_cpu.results["ops"]["neg"]["status"] == "passed"


@pytest.mark.parametrize(
    ("device", "cause"),
    [("sim", "--load the library"), ("meta", "no values"), ("cuda:63", "is absent")],
)
def test_an_absent_device_is_no_green_run(op_tests, device, cause):
    assert cause in op_tests("--device", device, "--ops", "neg", status=2).stderr


def test_a_device_on_which_nothing_ran_is_no_green_run(op_tests, on_sim):
    assert "no kernel on sim" in op_tests(*on_sim, "--ops", "_coalesce", status=2).stderr
