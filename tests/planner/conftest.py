"""Plans from YAML text, with native_functions.yaml parsed once for all of these tests."""

from functools import cache
from pathlib import Path
from textwrap import dedent

import pytest

from codegen import catalog, plan
from codegen.errors import InputError
from codegen.selection import exactly
from codegen.sources import Sources

_read_aten = cache(plan.read_aten)
_KERNELS = {}


@pytest.fixture(autouse=True)
def _scratch_folder_and_shared_parse(tmp_path, monkeypatch):
    plan_kernels = plan.plan_kernels

    def cached_kernels(aten):
        if id(aten) not in _KERNELS:
            _KERNELS[id(aten)] = plan_kernels(aten)
        return _KERNELS[id(aten)]

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(plan, "read_aten", _read_aten)
    monkeypatch.setattr(plan, "plan_kernels", cached_kernels)


@pytest.fixture
def built_in(tmp_path, monkeypatch):
    """Puts an empty folder in place of the built-in entries; built_in(path, text) fills it."""
    monkeypatch.setattr(catalog, "DATA", tmp_path / "data")

    def write(path, text):
        _write(tmp_path / "data" / path, text)

    return write


@pytest.fixture
def planned():
    """planned("gather", overrides="ops: ...") gives the plan. Each text becomes KEY.yaml."""

    def make(*ops, overrides=(), known_failures=(), schemas=(), **settings):
        texts = {"overrides": overrides, "known_failures": known_failures, "schemas": schemas}
        files = {
            key: tuple(
                _write(Path(f"{key}{number or ''}.yaml"), text)
                for number, text in enumerate([given] if isinstance(given, str | bytes) else given)
            )
            for key, given in texts.items()
        }
        return plan.make_plan(Sources(ops=ops, **files, **settings))

    return make


@pytest.fixture
def cases(planned):
    """cases("gather", overrides=...) gives each case of that overload as {name: expression}."""

    def make(op, **sources):
        values = planned(exactly(op), **sources).ops[op].values
        return [{binding.name: binding.text for binding in case} for case in values.cases]

    return make


@pytest.fixture
def error(planned):
    """error(overrides=...) gives the message of the InputError that planning must raise."""

    def make(*ops, **sources):
        with pytest.raises(InputError) as raised:
            planned(*(ops or (() if "schemas" in sources else ("abs",))), **sources)
        return str(raised.value)

    return make


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else dedent(text).lstrip("\n").encode())
    return path
