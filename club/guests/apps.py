"""Registers the open links to tables and tournaments, and the personal data of their requests."""

from django.apps import AppConfig


class GuestsConfig(AppConfig):
    name = "club.guests"

    def ready(self) -> None:
        from club.guests import links, personal  # noqa: F401
