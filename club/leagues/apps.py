"""Registers the league's receivers, panels and meetings when Django starts."""

from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "club.leagues"

    def ready(self) -> None:
        from club.leagues import links, meetings, panels, personal, receivers, tournaments  # noqa: F401
