"""Registers the app, and what it says about its personal data."""

from django.apps import AppConfig


class MembersConfig(AppConfig):
    name = "club.members"

    def ready(self) -> None:
        from club.members import links, personal, receivers  # noqa: F401
