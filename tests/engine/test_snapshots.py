"""--snapshot and --against."""

import json
import random

import pytest
import torch

from tests.engine.endings import confirms

OPS = "_softmax,flip,add,sort,linalg_eigh,index.Tensor,_foreach_add.List,bernoulli"
OPS += ",_local_scalar_dense,_native_multi_head_attention"
SIGNATURE = b"torch-op-tests snapshot 1\n"


@pytest.fixture(scope="module")
def snapshot(codegen_test, tmp_path_factory):
    path = tmp_path_factory.mktemp("snapshot") / "before.snapshot"
    assert "Not in the snapshot" in codegen_test("--ops", OPS, "--snapshot", path, status=0).stdout
    return path


def only_drift(op_tests, path, ops, *arguments, **keywords):
    return op_tests("--against", path, "--checks", "drift", "--ops", ops, *arguments, **keywords)


def stable_hash(data, seed):
    value = (0xCBF29CE484222325 ^ seed * 0x9E3779B97F4A7C15) % 2**64
    for byte in data:
        value = (value ^ byte) * 0x100000001B3 % 2**64
    return value ^ value >> 32


def written(path, *cases, op="neg"):
    """A snapshot as docs/upgrades.md describes it. Each case is its JSON and its memory."""
    body = b"".join(json.dumps(line).encode() + b"\n" + memory for line, memory in cases)
    content, checksum = SIGNATURE, 0
    for name, part in {".torch": b"2.0.0", ".device": b"cpu", op: body, ".end": b""}.items():
        checksum = stable_hash(part, stable_hash(name.encode(), checksum))
        content += f"{name} {len(part)} {checksum}\n".encode() + part
    path.write_bytes(content)
    return path


def negation(gives, name="self", **changes):
    """Of [1, 2]. With nothing given, it was refused."""
    tensor = {"dtype": "float32", "sizes": [2], "strides": [1], "at": 0, "bytes": 8}
    line = {"case": 0, "dtype": "float32", "traits": {"device": "cpu"}, "bytes": 16}
    line["arguments"] = [[name, tensor]]
    if gives:
        line["results"] = [{**tensor, "at": 8, **changes}]
    return line, torch.tensor([1.0, 2.0, *(gives or [0, 0])]).numpy().tobytes()


def test_nothing_drifts_against_itself_on_any_seed(codegen_test, snapshot):
    ops = codegen_test("--ops", OPS, "--against", snapshot, "--seed", 3, status=0).results["ops"]
    drifts = {name: op["drift"] for name, op in ops.items() if "bernoulli" not in name}
    assert all(its["cases"] >= 10 and its["changed"] == its["ulps"] == 0 for its in drifts.values())
    assert ops["bernoulli"]["drift"]["cases"] == 0
    assert snapshot.stat().st_size < len(drifts) * 120_000


def test_other_instructions_drift_harmlessly(op_tests, snapshot):
    env = {"ATEN_CPU_CAPABILITY": "default"}
    ops = only_drift(op_tests, snapshot, "_softmax,flip", env=env, status=0).results["ops"]
    assert ops["flip"]["drift"]["changed"] == 0
    has_others = torch.backends.cpu.get_cpu_capability().startswith("AVX")
    assert ops["_softmax"]["drift"]["changed"] > 0 or not has_others


def test_a_kernel_that_was_wrong_then_has_drifted(planted, op_tests, run_scripts, tmp_path):
    path = tmp_path / "wrong.snapshot"
    planted(["CPU sin strides"], "--ops", "sin", "--snapshot", path, status=1)
    entry = only_drift(op_tests, path, "sin", status=1).results["ops"]["sin"]
    assert 0 < entry["drift"]["changed"] < entry["drift"]["cases"]
    failure = entry["failures"][0]
    assert failure["check"] == "drift" and failure["traits"]["layout"] != "contiguous"
    assert confirms(failure, *run_scripts([failure["script"]]))
    assert f"--against {path}" in entry["rerun"]


def test_a_change_within_the_tolerances_is_counted_in_ulps(op_tests, tmp_path):
    path = written(tmp_path / "s", negation([-1, -2]), negation([-1 - 3 * 2**-23, -2], name="old"))
    done = only_drift(op_tests, path, "neg", status=0)
    assert done.results["ops"]["neg"]["drift"] == {"cases": 2, "changed": 1, "ulps": 3}
    assert "Changed within the tolerances (1): neg" in done.stdout


@pytest.mark.parametrize(
    ("case", "symptom"),
    [
        (negation([-1, -2.001]), "values"),
        (negation([-1, -2], sizes=[1, 2], strides=[2, 1]), "shape"),
        (negation([-1, -2], dtype="int32"), "dtype"),
        (negation(None), "accepts"),
    ],
)
def test_a_larger_change_fails_with_a_script(op_tests, run_scripts, tmp_path, case, symptom):
    done = only_drift(op_tests, written(tmp_path / "s", case), "neg", status=1)
    (failure,) = done.results["ops"]["neg"]["failures"]
    assert failure["traits"]["symptom"] == symptom
    assert confirms(failure, *run_scripts([failure["script"]]))


@pytest.mark.parametrize(
    "changes",
    [
        {"sizes": [3]},
        {"strides": [-1]},
        {"offset": 2**62},
        {"at": 2**64 - 1},
        {"sizes": [2**40], "strides": [0]},
        {"dtype": "qint8"},
        {"sizes": json.loads("[" * 50 + "]" * 50)},
    ],
)
def test_a_tensor_that_is_out_of_bounds_is_refused(op_tests, tmp_path, changes):
    path = written(tmp_path / "s", negation([-1, -2], **changes))
    assert "is damaged: in neg" in only_drift(op_tests, path, "neg", status=2).stderr


def test_any_damage_is_refused_with_its_cause(op_tests, snapshot, tmp_path):
    whole, chance = snapshot.read_bytes(), random.Random(0)
    flips = [chance.randrange(100, len(whole)) for _ in range(5)]
    damaged = [
        (b"", "is not a file that --snapshot wrote"),
        (b'{"format": 1}\n', "is not a file that --snapshot wrote"),
        (whole.replace(b"snapshot 1", b"snapshot 2", 1), "has format 2"),
        (whole.replace(b"\n", b"\r\n"), "copied as text"),
        (whole + whole, "something follows its end"),
        (whole[: whole.rindex(b".end")], "cut short"),
        *((whole[:at], "cut short") for at in flips),
        *((whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :], "is damaged") for at in flips),
    ]
    for content, cause in damaged:
        (tmp_path / "s").write_bytes(content)
        assert cause in only_drift(op_tests, tmp_path / "s", "flip", status=2).stderr


def test_no_green_run_compares_or_stores_nothing(op_tests, snapshot, tmp_path):
    assert "holds no case" in op_tests("--against", snapshot, "--ops", "neg", status=2).stderr
    assert "needs --against" in op_tests("--checks", "drift", "--ops", "neg", status=2).stderr
    done = op_tests("--snapshot", tmp_path / "s", "--ops", "bernoulli", status=2)
    assert "nothing to store" in done.stderr and not (tmp_path / "s").exists()


def test_no_file_of_the_users_is_replaced(cli, build_dir, snapshot, tmp_path):
    notes, before = tmp_path / "notes.txt", snapshot.read_bytes()
    notes.write_text("mine")
    for arguments in (
        ("--snapshot", notes),
        ("--snapshot", snapshot, "--against", snapshot),
        ("--results", snapshot, "--against", snapshot),
    ):
        done = cli("test", "--build-dir", build_dir, "--ops", "flip", *arguments, status=2)
        assert "name another file" in done.stderr
    assert notes.read_text() == "mine" and snapshot.read_bytes() == before
