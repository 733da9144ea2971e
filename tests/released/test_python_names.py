"""`poker` is the one package that a program may have imported. Its released names still work."""

import inspect
from importlib import import_module

import pytest

from tests.released.surface import released

MODULES = released("0.1.0", "poker")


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
