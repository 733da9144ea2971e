from django.apps import AppConfig


class HandsConfig(AppConfig):
    name = "club.hands"

    def ready(self) -> None:
        from club.hands import meetings, panels, receivers  # noqa: F401
