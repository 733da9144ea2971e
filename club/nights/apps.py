"""Registers what the nights add to the club's home page."""

from django.apps import AppConfig


class NightsConfig(AppConfig):
    name = "club.nights"

    def ready(self) -> None:
        from club.nights import panels  # noqa: F401
