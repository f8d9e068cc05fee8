"""A built-in function's name is one that a user's file may not define."""

from codegen import installation
from codegen.read.yamlfile import read_yaml


def test_functions_added_since_the_release_have_the_reserved_prefix():
    paths = [installation.DATA / "domains.yaml", *(installation.DATA / "values").glob("*.yaml")]
    sections = [read_yaml(path).mapping().get("define") for path in paths]
    heads = [head for section in sections if section for head in section.mapping()]
    assert sum(not head.startswith("aten_") for head in heads) == 73
