from django.apps import AppConfig


class HandsConfig(AppConfig):
    name = "club.hands"

    def ready(self) -> None:
        from club.hands import receivers  # noqa: F401
