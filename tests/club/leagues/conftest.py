import pytest

# Django is not set up yet when this file is loaded, so the imports wait.


@pytest.fixture
def league(manager_api):
    from tests.api.leagues.league import League

    return League(manager_api)


@pytest.fixture
def pages(manager):
    from tests.support.cast import pages_as

    return pages_as(manager)
