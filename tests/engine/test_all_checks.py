"""The known failures of the checks that are off by default.

They take five minutes, so each runs on a share of the ops unless ALL_CHECKS is set.
"""

import os

import pytest

from tests.engine.endings import confirms, shows_only_in_guards

SHARES = {
    "exact": "polygamma,special_ndtr,special_airy_ai,sign,log1p",
    "overlap,misuse": "tri[lu],addmm,_softmax,*ctc_loss,lu_unpack,_fft_c2r,lstm_cell,_stack",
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
    assert [its for its in unconfirmed if its[2] != "ok" or checks == "exact"] == []
    assert len(unconfirmed) <= len(failures) / 5, unconfirmed
