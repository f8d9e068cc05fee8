import pytest

from benchmarks.plugins import BUILD


@pytest.fixture(autouse=True)
def _cached_engine(codegen_test, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(BUILD / "tests_cache"))
