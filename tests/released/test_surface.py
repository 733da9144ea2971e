"""What a release offered to programs, every later version offers too. Never save one again."""

from copy import deepcopy

import pytest

from tests.released import RELEASES, surface
from tests.released.openapi_breaks import breaks

each_release = pytest.mark.parametrize("release", RELEASES)


@each_release
def test_the_api_offers_all_that_it_did(release):
    assert breaks(surface.released(release, "openapi"), surface.openapi()) == []


@each_release
def test_every_command_takes_all_that_it_did(release):
    now = surface.commands()

    for name, old in surface.released(release, "commands").items():
        before, after = _parameters(old), _parameters(now[name])
        for key, parameter in before.items():
            later = after[key]
            assert set(parameter["choices"]) <= set(later["choices"]) or not later["choices"]
            assert parameter["required"] or not later["required"], (name, key)
            for fact in ("nargs", "multiple", "is_flag", "default"):
                assert later[fact] == parameter[fact], (name, key)
        assert [key for key in after.keys() - before.keys() if after[key]["required"]] == []


def _parameters(command):
    return dict(enumerate(command["arguments"])) | command["options"]


@each_release
@pytest.mark.parametrize("kind", ["tasks", "tables", "apps"])
def test_stored_and_queued_names_stay(release, kind):
    assert set(surface.released(release, "names")[kind]) <= set(surface.names()[kind])


def _schema(document, name):
    return document["components"]["schemas"][name]


def _clubs(document):
    return document["paths"]["/api/v1/clubs"]


def _export(document):
    return document["paths"]["/api/v1/hands/{hand_id}/export"]["get"]


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda new: _clubs(new).pop("post"), "post /api/v1/clubs: is gone"),
        (lambda new: _clubs(new)["get"].update(operationId="x"), "operationId changed"),
        (lambda new: _clubs(new)["get"].update(security=[]), "a way to authenticate is gone"),
        (lambda new: _export(new)["responses"]["200"].pop("headers"), "Omissions is gone"),
        (lambda new: _clubs(new)["get"]["parameters"].pop(), "query:limit: is gone"),
        (lambda new: _clubs(new)["get"]["parameters"][0].update(required=True), "newly required"),
        (lambda new: _clubs(new)["get"]["parameters"][1]["schema"].update(maximum=9), "narrowed"),
        (lambda new: _schema(new, "Club")["properties"].pop("slug"), "slug: is gone"),
        (lambda new: _schema(new, "Club")["required"].remove("slug"), "no longer promised"),
        (lambda new: _schema(new, "Club")["properties"]["slug"].update(type="integer"), "type"),
        (lambda new: _schema(new, "Member")["properties"]["role"].update(enum=["x"]), "enum"),
        (lambda new: _schema(new, "ClubInRequest")["required"].append("x"), "newly required"),
    ],
)
def test_the_comparison_notices_a_break(change, complaint):
    old = surface.released("0.1.0", "openapi")
    new = deepcopy(old)

    change(new)

    assert any(complaint in each for each in breaks(old, new))


def test_a_wider_type_and_a_new_optional_field_break_nothing():
    old = surface.released("0.1.0", "openapi")
    new = deepcopy(old)

    fields = _schema(new, "ClubInRequest")["properties"]
    fields["name"]["type"] = ["string", "null"]
    fields["motto"] = {"type": "string"}

    assert breaks(old, new) == []
