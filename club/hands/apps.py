"""Registers the hands' panels, meetings and receivers when Django starts."""

from django.apps import AppConfig


class HandsConfig(AppConfig):
    name = "club.hands"

    def ready(self) -> None:
        from club.hands import links, meetings, panels, personal, receivers  # noqa: F401
