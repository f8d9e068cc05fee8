import pytest

from codegen.installation import packaged_native_functions
from codegen.native import read_aten
from codegen.traces import plan_traces


@pytest.fixture(scope="session")
def aten():
    return read_aten(packaged_native_functions())


@pytest.fixture
def plan(aten, tmp_path, monkeypatch):
    """plan(text, "name.csv") saves a trace and plans it."""
    monkeypatch.chdir(tmp_path)

    def save_and_plan(text, name="net.txt", full_size=False):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return plan_traces([tmp_path / name], aten, full_size)

    return save_and_plan
