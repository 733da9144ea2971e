"""Every list, map and text that a route takes is refused by its length, whatever it holds."""

from api.docs import document
from api.json import MAX_VALUES
from api.sizes import MAX_ITEMS
from tests.api.document.world import build, resolved
from tests.support.cast import api_as
from tests.support.routes import PARAMETER, paths, routes


def overlong(shape, path=()):
    """Yield each field's path, with a body in which that field is too long and also wrong."""
    shape = resolved(shape)
    if "items" in shape:
        yield path, [None] * (max(shape.get("maxItems", 0), MAX_ITEMS) + 1)
        yield from ((at, [item]) for at, item in overlong(shape["items"], (*path, "0")))
    elif "additionalProperties" in shape:
        yield path, dict.fromkeys(map(str, range(MAX_ITEMS + 1)))
    elif "maxLength" in shape:
        yield path, "?" * (shape["maxLength"] + 1)
    for name, field in shape.get("properties", {}).items():
        yield from ((at, {name: value}) for at, value in overlong(field, (*path, name)))


def json_bodies():
    """Yield the route, the method and the body's schema of each request that takes JSON."""
    for route, _ in routes():
        operations = document()["paths"].get(PARAMETER.sub(r"{\1}", route), {})
        for method, operation in operations.items():
            content = operation.get("requestBody", {}).get("content", {})
            if "application/json" in content:
                yield route, method, content["application/json"]["schema"]


def test_every_field_is_refused_by_its_length_alone(manager, member, outsider, run_tasks):
    world = build(manager, member, outsider, run_tasks)
    api, tried, faults = api_as(manager), set(), []

    for route, method, shape in json_bodies():
        for path, body in overlong(shape):
            field = ".".join(path)
            answers = (getattr(api, method)(url, body) for url in paths(route, world.ids))
            problem = next(each for each in answers if each.status_code != 404).json()
            errors = [(each["field"], each["code"]) for each in problem.get("errors", ())]
            tried.add(field)
            if errors != [(field, "max_length")]:
                faults.append((method, route, field, errors[:3] or problem))

    assert faults == []
    assert tried >= {"names", "names.0", "chips", "taps", "taps.0.places.0", "results.0.player"}


def test_short_lists_cannot_add_up_to_a_huge_body(manager_api):
    body = {"names": [[0] * 100] * (MAX_VALUES // 100)}

    problem = manager_api.post("/api/v1/clubs/riverside/players", body).json()

    assert problem["status"] == 400
    assert problem["detail"].endswith("A body holds at most 20,000 values in all.")


def test_a_number_is_refused_by_its_length(manager_api):
    for number in ("9" * 101, "0." + "9" * 99):
        body = f'{{"name": {number}}}'
        problem = manager_api.post("/api/v1/clubs", body, content_type="application/json").json()

        assert problem["detail"] == "A number has at most 100 characters."
