import json

import pytest


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(name, ops, **keys):
        results = {"format": 1, "torch": "2.13.0", "device": "cpu", "seed": 0, "ops": ops, **keys}
        (tmp_path / name).write_text(json.dumps(results, indent=1))
        return name

    return save
