from django.apps import AppConfig


class StatsConfig(AppConfig):
    name = "club.stats"

    def ready(self) -> None:
        from club.stats import receivers  # noqa: F401
