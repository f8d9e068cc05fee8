"""Imports run one way, from later stages to earlier ones."""

import re

from codegen.installation import PACKAGE

STAGES = [
    "common",
    "exact",
    "read",
    "plan",
    "render",
    "definitions",
    "twins",
    "run",
    "report",
    "accepting",
    "recording",
    "verifying",
    "cli",
]


def test_no_stage_imports_a_later_one():
    imports = {
        (stage, imported)
        for stage in STAGES
        for file in (PACKAGE / stage).rglob("*.py")
        for imported in re.findall(r"from codegen\.(\w+)", file.read_text())
        if imported in STAGES
    }
    assert ("plan", "read") in imports
    assert [(a, b) for a, b in imports if STAGES.index(b) > STAGES.index(a)] == []
