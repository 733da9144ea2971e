"""`make test-compiled` tests the compiled build, and that build can be used whole."""

import os
import pkgutil
from importlib import import_module
from pathlib import Path

import poker.engine.hand

PACKAGES = ("api", "burncard", "club", "poker", "replay")


def is_compiled(module_name):
    return not getattr(import_module(module_name), "__file__", ".py").endswith(".py")


def test_the_build_that_was_asked_for_is_the_one_in_use():
    first = Path(os.environ.get("PYTHONPATH", "").split(os.pathsep)[0])

    assert is_compiled(poker.engine.hand.__name__) == any(first.glob("poker/engine/hand.*.so"))


def test_no_plain_class_extends_a_compiled_one():
    """The compiler allows that only for exceptions, and says so only when one is made."""
    modules = [
        import_module(found.name)
        for package in PACKAGES
        for found in pkgutil.walk_packages(import_module(package).__path__, f"{package}.")
        if not found.name.endswith("__main__")
    ]
    extending = [
        each
        for module in modules
        for each in vars(module).values()
        if isinstance(each, type) and not issubclass(each, BaseException)
        if each.__module__ == module.__name__ and not is_compiled(module.__name__)
        if any(
            b.__module__.startswith("poker.") and is_compiled(b.__module__) for b in each.__bases__
        )
    ]

    assert extending == []
