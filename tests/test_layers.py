"""The package's shape: what imports what, and what is exported."""

import ast
from pathlib import Path

import xgkit as xk

PACKAGE = Path(xk.__file__).parent
LAYERS = {
    **dict.fromkeys(["competitions", "tables", "reading", "joining", "downloading", "demo"], 1),
    **dict.fromkeys(["xpts", "models", "evaluation", "standings", "odds", "xg"], 2),
    **dict.fromkeys(["plot", "reporting", "cli", "__init__", "__main__"], 3),
}


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}".split(".") for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from ([*alias.name.split("."), "__init__"] for alias in node.names)


def test_no_module_imports_from_a_layer_below_it():
    upward = [
        (path.name, name)
        for path in PACKAGE.rglob("*.py")
        for root, name, *_ in imported(path)
        if root == "xgkit"
        and LAYERS.get(name, 0) > LAYERS.get(path.relative_to(PACKAGE).parts[0].split(".")[0], 0)
    ]
    assert not upward


def test_type_checkers_see_the_names_that_are_exported():
    typed = {name[-1] for name in imported(PACKAGE / "__init__.py") if name[0] == "xgkit"}
    assert typed == set(dir(xk))
    for name in xk.__all__:
        assert getattr(xk, name).__doc__
