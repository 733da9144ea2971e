"""`poker` is the one package that a program may have imported. Its released names still work."""

import ast
import inspect
from importlib import import_module
from pathlib import Path

import pytest

from poker.old_names import MOVED
from tests.released.surface import released

MODULES = released("0.1.0", "poker")
ROOT = Path(__file__).parents[2]


def check(thing, old, where):
    for name, member in old.get("members", {}).items():
        assert hasattr(thing, name), f"{where}.{name}"
        check(getattr(thing, name), member, f"{where}.{name}")
    if "parameters" in old and _is_plain_python(thing):
        now = inspect.signature(thing).parameters
        by_place = [name for name in old["parameters"] if not name.startswith("*")]
        assert list(now)[: len(by_place)] == by_place, where
        assert {name.lstrip("*") for name in old["parameters"]} <= now.keys(), where


def _is_plain_python(thing):
    """Compiled functions do not tell their parameters."""
    return inspect.isfunction(thing) or (
        inspect.isclass(thing) and inspect.getmodule(thing).__file__.endswith(".py")
    )


@pytest.mark.parametrize("module", MODULES)
def test_a_module_of_the_first_release_offers_what_it_did(module):
    check(import_module(module), {"members": MODULES[module]}, module)


def test_an_old_name_is_the_same_object_as_the_new_one():
    assert import_module("poker.hand").Hand is import_module("poker.engine.hand").Hand


@pytest.mark.parametrize("module", ["poker.cards", "poker.record", "poker.sheets"])
def test_a_star_import_of_an_old_module_brings_its_names(module):
    imported = {}
    exec(f"from {module} import *", imported)

    assert MODULES[module].keys() <= imported.keys()


def test_a_name_that_never_was_is_still_an_error():
    with pytest.raises(ModuleNotFoundError):
        import_module("poker.roulette")
    with pytest.raises(AttributeError, match=r"'poker\.cards' has no attribute 'JOKER'"):
        _ = import_module("poker.cards").JOKER


def test_the_project_itself_uses_no_old_name():
    folders = ["api", "benchmarks", "burncard", "club", "harness", "poker", "replay", "tests"]
    sources = [path for folder in folders for path in (ROOT / folder).rglob("*.py")]

    assert sources
    assert [(path, name) for path in sources for name in old_imports(path.read_text())] == []


@pytest.mark.parametrize(
    "line",
    [
        "import poker.hand",
        "from poker import hand",
        "from poker.hand import Hand",
        "from poker.cards import DECK",
        "from poker.scoring.places import ordinal",
    ],
)
def test_each_way_of_importing_an_old_name_is_noticed(line):
    assert old_imports(line)


def old_imports(source):
    """List what the source imports that only the table of old names provides."""
    names = []
    for node in ast.walk(ast.parse(source)) if "poker" in source else ():
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    return [name for name in names if is_old(name.split("."))]


def is_old(parts):
    """`poker.cards` and `poker.audit` are packages too, and their own modules are not old."""
    path = ROOT.joinpath(*parts[:3])
    return ".".join(parts[:2]) in MOVED and not (path.is_dir() or path.with_suffix(".py").exists())
