"""The scripts that a developer runs from a checkout."""

import ast
import sys

import pytest

from tests.paths import ROOT

NEVER_RUN = "environment", "film", "type_mistakes"
SCRIPTS = [ROOT / "main.py", *sorted(path for path in ROOT.glob("tools/*.py") if path.stem not in NEVER_RUN)]


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.name)
def test_a_script_needs_only_the_standard_library_until_it_has_entered_the_environment(script):
    source = script.read_text(encoding="utf-8")
    opening = ast.parse(source[: source.index("environment.enter(")] + "pass")
    imported = set()
    for node in ast.walk(opening):
        if isinstance(node, ast.Import):
            imported |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            imported.add(node.module)
    assert {name.partition(".")[0] for name in imported} - sys.stdlib_module_names == {"environment"}
