"""The examples and tables of the pages about YAML files hold for the planner."""

import re
from pathlib import Path

import pytest

from codegen.installation import DATA
from codegen.read.values.entries import OPTION_KEYS
from codegen.read.vocabulary import vocabulary
from codegen.read.yamlfile import read_yaml
from codegen.render.suite import render

DOCS = Path(__file__).parents[2] / "docs"
VALUES = (DOCS / "test-values.md").read_text()
FAILURES = (DOCS / "known-failures.md").read_text()


def examples(page):
    return re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)


@pytest.mark.parametrize("text", examples(VALUES), ids=range(len(examples(VALUES))))
def test_an_example_of_values_gives_its_ops_cases(planned, text):
    names = re.findall(r"[\w.]+", re.search(r"^ops:\n(.*)", text, re.MULTILINE)[1])
    plan = planned(*names, overrides=text)
    for op in plan.ops.values():
        sources = {binding.at.file for case in op.values.cases for binding in case if binding.at}
        assert "overrides.yaml" in sources, op.op.name


@pytest.mark.parametrize("text", examples(FAILURES), ids=range(len(examples(FAILURES))))
def test_an_example_of_known_failures_reaches_the_generated_data(planned, text):
    data = "".join(render(planned(known_failures=text)).values())
    for reason in re.findall(r"reason: (.*)", text):
        assert reason in data


def test_every_key_and_function_is_documented():
    heads = read_yaml(DATA / "domains.yaml").mapping()["define"].mapping()
    words = [*(f"`{key}`" for key in OPTION_KEYS), *(f"`{head}`" for head in heads)]
    words += [f"`{name}(" for name in vocabulary().functions]
    assert [word for word in words if word not in VALUES] == []


def test_every_trait_is_documented():
    words = [word for trait, values in vocabulary().traits.items() for word in (trait, *values)]
    manual = FAILURES + "".join(
        (DOCS / f"{page}.md").read_text() for page in ("checks", "sweeps", "extremes", "gradients")
    )
    words += vocabulary().sweeps
    assert [w for w in words if f"`{w}`" not in manual and w != "false"] == []
