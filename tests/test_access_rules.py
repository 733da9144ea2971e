"""Access is decided in services, so no view, serializer or form checks a role."""

import ast
from pathlib import Path

import pytest

from club.common.roles import Role

ROOT = Path(__file__).resolve().parent.parent
ROOMS = {"views", "forms", "serializers"}
ROLE_CHECKS = {"require", "has_role", "is_manager", "can_keep_score"}


def outer_modules():
    """Return every module of the API, and the views and forms of the pages."""
    pages = [path for top in ("club", "replay") for path in (ROOT / top).rglob("*.py")]
    pages = [path for path in pages if ROOMS & set(path.relative_to(ROOT).with_suffix("").parts)]
    return sorted([*(ROOT / "api").rglob("*.py"), *pages])


def role_checks(source):
    """Return the lines that check a role. A field may list roles, and have one as its default."""
    nodes = list(ast.walk(ast.parse(source)))
    keywords = [node for node in nodes if isinstance(node, ast.keyword)]
    defaults = {node.value for node in keywords if node.arg in ("default", "initial")}
    comparisons = [node for node in nodes if isinstance(node, ast.Compare)]
    compared = {side for node in comparisons for side in (node.left, *node.comparators)}

    def is_check(node):
        if node.attr in Role.names and ast.unparse(node.value).endswith("Role"):
            return node not in defaults
        return node.attr in ROLE_CHECKS or (node.attr == "role" and node in compared)

    return sorted({n.lineno for n in nodes if isinstance(n, ast.Attribute) and is_check(n)})


def test_no_view_serializer_or_form_checks_a_role():
    found = {str(path.relative_to(ROOT)): role_checks(path.read_text()) for path in outer_modules()}

    assert {"api/base.py", "club/members/forms.py", "replay/views/hands.py"} <= found.keys()
    assert {path: lines for path, lines in found.items() if lines} == {}


@pytest.mark.parametrize(
    "source",
    [
        "self.caller.require(role, club)",
        "caller.has_role(role, club)",
        "if member.is_manager: pass",
        "form = Form() if member.can_keep_score else None",
        "get_table(caller, table_id, Role.SCOREKEEPER)",
        "member.role == 'manager'",
    ],
)
def test_a_check_is_found(source):
    assert role_checks(f"club = get_club(caller, slug)\n{source}") == [2]


def test_a_field_that_offers_roles_is_no_check():
    assert role_checks("role = ChoiceField(Role.choices, default=Role.MEMBER)") == []
