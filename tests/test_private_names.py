"""Only burncard/db and burncard/workers, with their tests, use private names of the frameworks."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("api", "benchmarks", "burncard", "club", "harness", "replay", "tests")
ALLOWED_IN = re.compile(r"(tests/)?burncard/(db|workers)/")
DOCUMENTED = {
    *("_base_manager", "_default_manager", "_meta", "_state"),  # of Django's models
    *("_asdict", "_field_defaults", "_fields", "_make", "_replace"),  # of named tuples
}
UNDOCUMENTED = re.compile(
    r"""
    ^celery\.(worker|app|utils)\b
    | ^django\.db\.(backends|models\.sql|migrations\.(executor|loader|recorder))\b
    | ^django\..*\.(
        autodiscover_modules | CaptureQueriesContext | Combinable | date_format | flatatt
        | get_resolver | is_valid_path | no_style | salted_hmac | UNUSABLE_PASSWORD_PREFIX
        | url_has_allowed_host_and_scheme
    )$
    | \._meta\.(?!(
        app_label | db_table | get_field | get_fields | label | label_lower
        | pk_fields | verbose_name | verbose_name_plural
    )$)\w+$
    | \._state\.(?!(adding|db)$)\w+$
    | \bconnection\.(features|in_atomic_block|ops|run_on_commit|wrap_database_errors)$
    """,
    re.VERBOSE,
)


def private_names(source):
    """List a module's uses of other code's underscore names, and of known undocumented ones."""
    nodes = list(ast.walk(ast.parse(source)))
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)}
    own |= {node.id for node in nodes if isinstance(node, ast.Name) and type(node.ctx) is ast.Store}
    own |= {node.attr for node in attributes if re.fullmatch(r"self\.\w+", _assigned(node))}
    found = [
        ast.unparse(node)
        for node in attributes
        if (re.match(r"_[a-z]", node.attr) and node.attr not in own | DOCUMENTED)
        or (node.attr not in DOCUMENTED and _is_undocumented(node))
    ]
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names = [prefix + alias.name for alias in node.names]
            found += [
                name
                for name in names
                if UNDOCUMENTED.search(name) or re.match(r"(django|celery|kombu)\b.*\._", name)
            ]
    return found


def _assigned(node):
    return ast.unparse(node) if type(node.ctx) is ast.Store else ""


def _is_undocumented(node):
    owner = getattr(node.value, "attr", None) or getattr(node.value, "id", "")
    is_own_state = owner == "_state" and getattr(node.value.value, "id", "") == "self"
    return not is_own_state and UNDOCUMENTED.search(f".{owner}.{node.attr}")


@pytest.mark.parametrize(
    ("source", "is_private"),
    [
        ("hands._result_cache", True),
        ("request._request = None", True),
        ("Hand._meta.concrete_fields", True),
        ("connection.run_on_commit", True),
        ("from django.db.models.sql import Query", True),
        ("from celery._state import get_current_app", True),
        ("import celery.worker.state", True),
        ("Hand._meta.get_field('id').max_length", False),
        ("self._seen = 1; other._seen", False),
    ],
)
def test_the_search_tells_private_names_from_public_ones(source, is_private):
    assert bool(private_names(source)) == is_private


@pytest.mark.once
def test_no_other_module_uses_a_private_name():
    files = [file for package in PACKAGES for file in (ROOT / package).rglob("*.py")]
    sources = {file.relative_to(ROOT).as_posix(): file.read_text("utf-8") for file in files}

    found = {
        path: names
        for path, source in sources.items()
        if not ALLOWED_IN.match(path) and (names := private_names(source))
    }

    assert not found, "\n".join(f"{path}: {', '.join(names)}" for path, names in found.items())
