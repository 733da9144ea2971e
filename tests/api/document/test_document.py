import json

import pytest
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.validation import validate_schema

from api.docs import document
from api.json import dumps
from tests.api.document.world import PARTS

pytestmark = pytest.mark.once


def test_the_document_is_valid_and_made_without_a_warning(client):
    GENERATOR_STATS.reset()

    made = SchemaGenerator().get_schema(public=True)

    assert not GENERATOR_STATS
    validate_schema(made)
    assert client.get("/api/v1/schema").json()["paths"].keys() == made["paths"].keys()


def test_every_operation_has_a_summary_and_is_in_a_part_that_is_tried():
    operations = [each for methods in document()["paths"].values() for each in methods.values()]

    assert [each["operationId"] for each in operations if not each.get("summary")] == []
    assert {tag for each in operations for tag in each["tags"]} == set(PARTS)


def test_every_reference_is_a_plain_one_that_the_reference_page_can_follow():
    references = []

    def note(found):
        if "$ref" in found:
            references.append(found)
        return found

    json.loads(dumps(document()), object_hook=note)

    assert {tuple(each) for each in references} == {("$ref",)}
    assert all(each["$ref"].startswith("#/components/") for each in references)
