"""The known failures of the checks that are off by default.

They take ten minutes, so each runs on a share of the ops unless ALL_CHECKS is set.
"""

import os

import pytest

from tests.engine.endings import confirms, shows_only_in_guards

SHARES = {
    "exact": "polygamma,special_ndtr,special_airy_ai,sign,log1p",
    "overlap,misuse": "tri[lu],addmm,_softmax,*ctc_loss,lu_unpack,_fft_c2r,lstm_cell,_stack,"
    "_logcumsumexp,aminmax,linalg_inv,linalg_solve_triangular,_weight_norm,kron,cummax,sub.Tensor",
    "sparse": "add.Tensor,mul.Tensor,addmv,movedim,_cast_Int,dist,item,sum.dim_IntList,neg,copy",
    "gradient,fake,decomposition": "sinc,ldexp,cumprod,linalg_slogdet,copysign.Tensor,addmv",
}


@pytest.mark.parametrize("checks", SHARES)
def test_they_are_green_and_each_is_confirmed_by_its_script(codegen_test, run_scripts, checks):
    share = [] if "ALL_CHECKS" in os.environ else ["--ops", SHARES[checks]]
    ops = codegen_test("--checks", checks, *share, status=0).results["ops"]
    failures = [
        (name, failure)
        for name, entry in ops.items()
        for failure in entry["failures"]
        if failure["check"] in checks
    ]
    assert len(failures) >= 5
    endings = run_scripts([failure["script"] for _, failure in failures])
    unconfirmed = [
        (name, failure["traits"]["probe"], ending[:100])
        for (name, failure), ending in zip(failures, endings, strict=True)
        if not confirms(failure, ending) and not shows_only_in_guards(failure)
    ]
    # A stray write to a result need not crash where no fence is around it.
    assert [its for its in unconfirmed if its[2] != "ok" or "misuse" not in checks] == []
    assert len(unconfirmed) <= len(failures) / 5, unconfirmed


def test_op_tests_judges_gradients_and_says_what_needs_python(op_tests):
    done = op_tests("--ops", "sin,relu", "--checks", "gradient,fake", "--brief", status=0)
    assert all(entry["checks"] == {"gradient": "passed"} for entry in done.results["ops"].values())
    assert "fake" in done.results["checks_off"] and "need `codegen test`" in done.stdout
