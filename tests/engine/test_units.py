"""Runs the C++ tests in unit/."""

from codegen.common.locks import locked
from codegen.run import cmake


def test_the_engines_parts(run, build_dir):
    with locked(build_dir):
        cmake.build(build_dir, "engine_unit_tests", jobs=None)
    assert "[  PASSED  ]" in run(build_dir / "unit/engine_unit_tests", status=0).stdout
