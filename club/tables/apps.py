"""The app of live tables: their seats, deals and actions."""

from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "club.tables"

    def ready(self) -> None:
        from club.tables import links, meetings, panels, personal, receivers  # noqa: F401
