"""Every line of data/definitions/ is for an op that is tested, and names only what exists."""

import builtins
import dis
from collections import Counter

from codegen.definitions.table import expressions, shared_names
from codegen.installation import DATA
from codegen.read.yamlfile import read_yaml


def global_names(code):
    steps = list(dis.get_instructions(code))
    loaded = {its.argval for its in steps if its.opname in ("LOAD_NAME", "LOAD_GLOBAL")}
    stored = {its.argval for its in steps if its.opname in ("STORE_NAME", "STORE_GLOBAL")}
    inner = (global_names(its) for its in code.co_consts if hasattr(its, "co_names"))
    return loaded.union(*inner) - stored


def test_each_names_only_its_ops_arguments_and_the_shared_words(planned):
    ops = planned().catalog.ops
    known = {*shared_names(), *vars(builtins), "self", "epsilon", "bits"}
    unknown = {
        name: global_names(code)
        - known
        - {argument.name for argument in ops[name].schema.schema_order_arguments()}
        for name, code in expressions().items()
    }
    assert len(unknown) > 500
    assert {name: names for name, names in unknown.items() if names} == {}


def test_no_op_has_two():
    counts = Counter(
        name.strip()
        for path in (DATA / "definitions").glob("*.yaml")
        for names in read_yaml(path).mapping()
        for name in names.split(",")
    )
    assert counts.most_common(1)[0][1] == 1
