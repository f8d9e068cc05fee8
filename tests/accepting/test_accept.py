"""`codegen accept` on the files that people keep. tests/engine runs what it writes."""

import json

import pytest
import yaml
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from codegen.cli.commands import main

SCOPE = {"device": "sim", "symptom": "values", "dtype": "float16 bfloat16"}
MINE = "op: gelu\n{0}reason: mine"
FILES = {
    "empty": "",
    "comment": "# nothing yet",
    "null": "known_failures:  # none yet\ntolerances: []\n",
    "empty list": "format: 1\nknown_failures: []\n",
    "tolerances": "tolerances:\n  - op: mm  # slow\n    rtol: 1\n    reason: mine\n# the end\n",
    "indented": "known_failures:\n    -   " + MINE.format(" " * 8) + "  # why\n",
    "flush": "---\nknown_failures:\n- " + MINE.format("  ") + "\n\n# Next:\ntolerances:\n...\n",
    "unfinished line": "known_failures:\n  - " + MINE.format("    "),
    "windows": "\ufeffknown_failures:\r\n  - op: gelu\r\n    reason: caf\u00e9 \U0001f600\r\n",
    "folded": "known_failures:\n  - op: gelu\n    reason: >\n      one\n      two\ntolerances:\n",
    "anchors": "known_failures:\n  - &a {op: gelu, reason: &r x}\n  - <<: *a\n    reason: *r\n",
    "flow": "known_failures: [{op: gelu, reason: mine}]  # short\n",
    "json": '{"known_failures": [{"op": "gelu", "reason": "mine"}]}',
}


def failing(message="it is wrong", **keys):
    failure = {"check": "eager", "message": message, "scope": SCOPE, **keys}
    return {"status": "failed", "checks": {"eager": "failed"}, "failures": [failure]}


PASSED = {"status": "passed", "checks": {"eager": "passed"}}


@pytest.fixture
def known(tmp_path):
    return tmp_path / "known.yaml"


@pytest.fixture
def accept(tmp_path, known):
    def call(ops, status=0, file=known, **keys):
        results = {"format": 1, "torch": "2.13.0", "device": "sim:0", "seed": 0, "ops": ops}
        (tmp_path / "r.json").write_text(json.dumps(results | keys))
        arguments = ["accept", str(tmp_path / "r.json"), "--known-failures", str(file)]
        done = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert done.exit_code == status, done.output
        return done.output

    return call


def entries(path):
    return yaml.safe_load(path.read_bytes())["known_failures"] or []


def test_an_entry_holds_the_scope_of_its_fault(accept, known):
    accept({"sum": failing(cause="raises: … has rank …, which is not supported")})
    (entry,) = entries(known)
    assert entry.pop("reason").startswith("it is wrong (accepted on seed 0, ")
    assert entry == {
        "op": "sum.default",
        "device": "sim",
        "dtype": "reduced",
        "symptom": "values",
        "message": "which is not supported",
    }


@pytest.mark.parametrize("kind", FILES)
def test_what_the_user_wrote_stays(accept, known, kind):
    known.write_bytes(FILES[kind].encode())
    before = yaml.safe_load(FILES[kind]) or {}
    assert "2 added" in accept({"sin": failing(), "cos": failing()})
    added = known.read_bytes()
    assert "0 added, 0 removed" in accept({"sin": failing()}) and known.read_bytes() == added
    assert added.count(b"\r\n") == (added.count(b"\n") if kind == "windows" else 0)
    assert "2 removed" in accept({"sin": PASSED, "cos": PASSED})
    after = known.read_bytes().decode()
    assert entries(known) == (before.get("known_failures") or [])
    if before.get("known_failures"):
        assert after.rstrip("\n") == FILES[kind].rstrip("\n")
    assert after.count("#") == FILES[kind].count("#")


def test_a_comment_outlives_the_entry_that_it_was_in(accept, known):
    accept({"sin": failing("a # b")})
    known.write_text(known.read_text().replace("device: sim", "device: sim  # ask why"))
    assert "1 removed" in accept({"sin": PASSED})
    assert known.read_text() == "known_failures:\n  # ask why\n"


@pytest.mark.parametrize(("old", "new"), [("reduced", "floating"), ("is wrong", "is on the list")])
def test_an_entry_that_the_user_has_edited_is_the_users(accept, known, old, new):
    accept({"sin": failing()})
    known.write_text(known.read_text().replace(old, new))
    assert "0 removed, 1 kept" in accept({"sin": PASSED})


@pytest.mark.parametrize(
    "later",
    [
        {"ops": {"cos": PASSED}},
        {"ops": {"sin": {"status": "skipped"}}},
        {"ops": {"sin": {"status": "passed", "checks": {"meta": "passed"}}}},
        {"ops": {"sin": PASSED}, "device": "cpu"},
        {"ops": {"sin": PASSED}, "seed": 1},
        {"ops": {"sin": PASSED}, "trace": {"rows": 1, "run": 1}},
    ],
)
def test_an_entry_stays_unless_its_own_cases_ran(accept, later):
    assert "accept a few more seeds" in accept({"sin": failing(by_chance=True)})
    assert "0 removed" in accept(**later)
    assert "1 removed" in accept({"sin": PASSED})


def test_what_no_entry_can_match_is_skipped_and_said(accept, known):
    assert "Now skipped" in accept({"sin": failing(scope={})})
    assert entries(known)[0]["skip"] is True


@settings(derandomize=True, max_examples=60, suppress_health_check=list(HealthCheck), deadline=None)
@given(message=st.text(), error=st.text(), kind=st.sampled_from(list(FILES)))
def test_any_message_stays_text(accept, known, message, error, kind):
    known.write_bytes(FILES[kind].encode())
    assert "1 added" in accept({"sin": failing(message, cause=f"raises: {error}")})
    assert all(entry.get("message", "") in error for entry in entries(known))
    assert "1 removed" in accept({"sin": PASSED})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"known_failures:\n  - op: [a\n", "known.yaml:3: invalid YAML"),
        (b"known_failures:\n  - {op: a, dtype: half, reason: b}\n", "known.yaml:2: unknown dtype"),
        (b"[tool.codegen]\n", "known.yaml:1"),
        (b"ops: {}\n", "unknown key 'ops'"),
        ("known_failures: []".encode("utf-16"), "save it as UTF-8"),
    ],
)
def test_a_file_that_cannot_be_edited_is_left_as_it_was(accept, known, content, cause):
    known.write_bytes(content)
    assert cause in accept({"sin": failing()}, status=2)
    assert known.read_bytes() == content


def test_results_that_cannot_be_accepted_change_nothing(accept, known, tmp_path):
    assert "its format is 2" in accept({"sin": failing()}, status=2, format=2)
    assert "run the tests again" in accept({"sin": failing(scope=None)}, status=2)
    assert "would replace" in accept({"sin": failing()}, status=2, file=tmp_path / "r.json")
    assert not known.exists()
