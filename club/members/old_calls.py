"""Lets tests call a service without a Caller, until they all pass one."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from club.common.caller import Caller
from club.members.selectors.people import first_manager

F = TypeVar("F", bound=Callable[..., Any])


def also_without_caller(service: F) -> F:
    @wraps(service)
    def call(*args: Any, **given: Any) -> Any:
        if args or "caller" in given:
            return service(*args, **given)
        by = given.pop("by", None)
        if service.__name__ == "invite":
            given["club"] = by.club
        by = by or first_manager(given.get("club") or next(iter(given.values())).club)
        assert by is not None
        return service(Caller(user=by.user), **given)

    return cast(F, call)
