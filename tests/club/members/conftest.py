import pytest

from club.common.caller import Caller


@pytest.fixture
def as_manager(manager):
    return Caller(user=manager.user)
