"""What import-linter cannot see: templates, and the same name for two things."""

import ast
import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
CONTRACTS = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
APPS = CONTRACTS["contracts"][0]["layers"]


@pytest.mark.parametrize("app", APPS[1:])
def test_no_template_uses_the_tags_or_templates_of_an_app_above(app):
    above = APPS[: APPS.index(app)]
    libraries = {path.stem for each in above for path in ROOT.glob(f"{each}/templatetags/*.py")}
    for template in ROOT.glob(f"templates/{app}/**/*.html"):
        text = template.read_text("utf-8")
        assert libraries.isdisjoint(" ".join(re.findall("{% load (.*?) %}", text)).split()), (
            template
        )
        assert set(above).isdisjoint(re.findall(r'{% (?:include|extends) "(\w+)/', text)), template


def test_no_two_classes_have_one_name():
    sources = (path for app in APPS for path in ROOT.glob(f"{app}/**/*.py"))
    nodes = (node for path in sources for node in ast.parse(path.read_bytes()).body)
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    # Django finds the first two by their names, and both Rosters are in the released interface.
    assert {name for name, times in names.items() if times > 1} == {
        "Command",
        "Migration",
        "Roster",
    }
