"""Registers the statistics' panels and receivers when Django starts."""

from django.apps import AppConfig


class StatsConfig(AppConfig):
    name = "club.stats"

    def ready(self) -> None:
        from club.stats import panels, personal, receivers  # noqa: F401
