"""No request gets a 500, or an answer that differs from the OpenAPI document.

For a longer search: FUZZ_EXAMPLES=200 FUZZ_SEED=7 pytest tests/api/document --timeout 0
"""

import copy
import os
import traceback
from contextlib import contextmanager
from itertools import islice, product

import hypothesis
import pytest
import schemathesis
from django.core import signals
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, seed
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from api.docs import document
from tests.api.document.world import FOR_TOKENS, build, resolved

pytestmark = [pytest.mark.long, pytest.mark.compiled]

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 4))
SEED = int(os.environ.get("FUZZ_SEED", 1))
_EXTREMES = {
    "integer": [0, 2**63],
    "number": [0, 999_999_999_999],
    "string": ["\U0010ffff" * 100],
    "date": ["0001-01-01", "9999-12-31"],
    "array": [[]],
}
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


def _close(schema):
    """Make a field that the document leaves out a fault as well."""
    if isinstance(schema, dict) and "properties" in schema:
        schema.setdefault("additionalProperties", False)
    if isinstance(schema, dict | list):
        for inner in schema.values() if isinstance(schema, dict) else schema:
            _close(inner)


@pytest.fixture(scope="session")
def schema():
    strict = copy.deepcopy(document())
    for name, shape in strict["components"]["schemas"].items():
        if name != "Problem":
            _close(shape)
    schema = schemathesis.openapi.from_dict(strict)
    schema.app = get_wsgi_application()
    return schema


@pytest.fixture(scope="session")
def operations(schema):
    return [result.ok() for result in schema.get_all_operations()]


@pytest.fixture
def world(manager, member, outsider, run_tasks):
    return build(manager, member, outsider, run_tasks)


@pytest.fixture
def send(world, run_tasks, settings):
    """Sends a case, runs its tasks, checks the answer, and puts the world back as it was."""

    def send(case, caller=None):
        usual = FOR_TOKENS.get(case.operation.definition.raw["operationId"], "manager")
        token = world.tokens[caller or usual]
        with transaction.atomic():
            response = case.call(headers={"Authorization": f"Bearer {token}"} if token else {})
            run_tasks()
            transaction.set_rollback(True)
        case.validate_response(response, checks=CHECKS)
        return response

    settings.DEBUG_PROPAGATE_EXCEPTIONS = True
    # As Django's test client does, or the end of a request would close the test's transaction.
    ends = (signals.request_started, signals.request_finished)
    for signal in ends:
        signal.disconnect(close_old_connections)
    yield send
    for signal in ends:
        signal.connect(close_old_connections)


class Faults(dict):
    """Notes what goes wrong and carries on, so that one run names every faulty route."""

    @contextmanager
    def noting(self, operation, request=""):
        try:
            yield
        except (Exception, BaseExceptionGroup) as error:  # noqa: BLE001
            cause = getattr(error, "exceptions", [error])[0]
            place = traceback.extract_tb(error.__traceback__)[-1]
            kind = f"{operation.label}: {type(cause).__name__} at {place.filename}:{place.lineno}"
            told = [str(cause)[:400], request, *getattr(error, "__notes__", ())]
            self.setdefault(kind, " ".join(" ".join(told).split()))

    def __str__(self):
        return "\n".join(f"{kind} {told}" for kind, told in self.items())


def body_shape(operation):
    """The media type and the schema of the operation's body, or two Nones."""
    content = operation.definition.raw.get("requestBody", {}).get("content", {})
    media_type = max(content, default=None)  # multipart, where there is a choice
    return media_type, media_type and resolved(content[media_type]["schema"])


def plain_cases(operation, world):
    media_type, _ = body_shape(operation)
    bodies = world.bodies.get(operation.definition.raw["operationId"], [{}])
    for target, body in product(world.targets(operation), bodies):
        content = {"body": body, "media_type": media_type} if media_type else {}
        yield operation.Case(path_parameters=target, query={}, **content)


def first_good_case(operation, world, send):
    """Return a list of the first case that succeeds, or an empty one."""
    good = (case for case in plain_cases(operation, world) if send(case).status_code < 300)
    return list(islice(good, 1))


def extremes(shape, good):
    """Values that differ from a good one in one place, where they go to an edge."""
    shape = resolved(shape)
    kind = shape.get("format") or shape.get("type")
    if "enum" not in shape:
        yield from _EXTREMES.get(kind[0] if isinstance(kind, list) else kind, ())
    if "maximum" in shape:
        yield shape["maximum"]
    if "items" in shape and good:
        yield from ([item, *good[1:]] for item in extremes(shape["items"], good[0]))
    for name, field in shape.get("properties", {}).items():
        yield from (good | {name: value} for value in extremes(field, good.get(name)))


def test_every_route_works_and_answers_each_caller_as_documented(operations, world, send):
    faults = Faults()
    for operation in operations:
        with faults.noting(operation):
            answers = [send(case) for case in plain_cases(operation, world)]
            assert any(each.status_code < 300 for each in answers), answers[0].text
            for case, caller in product(plain_cases(operation, world), ["seat", "visitor"]):
                send(case, caller)

    assert not faults, str(faults)


def test_a_good_request_with_one_extreme_value(operations, world, send):
    faults = Faults()
    for operation in operations:
        declared = operation.definition.raw.get("parameters", ())
        query = {each["name"]: each["schema"] for each in declared if each["in"] == "query"}
        shapes = {"body": body_shape(operation)[1], "query": {"properties": query}}
        for case, (part, shape) in product(first_good_case(operation, world, send), shapes.items()):
            good = getattr(case, part)
            for value in extremes(shape, dict(good)) if shape else ():
                setattr(case, part, value)
                with faults.noting(operation, ascii(value)):
                    send(case)
            setattr(case, part, good)

    assert not faults, str(faults)


def test_generated_requests(operations, world, send):
    faults = Faults()
    for operation in operations:
        with faults.noting(operation):
            fuzz(operation, list(plain_cases(operation, world)), send)

    assert not faults, str(faults)


def fuzz(operation, plain, send):
    takes_input = operation.body or operation.query
    modes = list(GenerationMode) if takes_input else [GenerationMode.POSITIVE]

    @seed(SEED)
    @hypothesis.settings(
        max_examples=EXAMPLES,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.one_of(*map(operation.as_strategy, modes)), st.sampled_from(plain))
    def run(case, real):
        case.path_parameters = real.path_parameters
        hypothesis.note(ascii((case.query, case.body)))
        send(case)
        # Random fields seldom make sense together, so some are also tried in a good body.
        if isinstance(case.body, dict) and case.media_type == real.media_type:
            case.body = dict(real.body) | dict(list(case.body.items())[-2:])
            send(case)

    run()
